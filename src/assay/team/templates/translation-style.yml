id: translation-style
name: Translation in several styles
description: Translate one text in several styles.
usage: In `style`, list each style; add the text and the language as context.
taskTemplate: |
  Translate the text in the shared context in this style: {style}

  Keep its meaning, names and figures. Give the whole translation as the summary, and your choices of wording as
  findings. If the text or the target language is missing, say so.
