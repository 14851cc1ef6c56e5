library: Bleach, nh3 and Markdown
packages: bleach nh3 markdown
propagators:
  - {names: markdown.(markdown|Markdown.convert) markdown2.markdown mistune.html commonmark.commonmark markdown_it.MarkdownIt.render bleach.linkify, args: 0}
sanitizers:
  - {names: bleach.(clean|Cleaner.clean|sanitizer.Cleaner.clean) nh3.(clean|clean_text) html_sanitizer.Sanitizer.sanitize lxml.html.clean.(clean_html|Cleaner.clean_html) nh3.Cleaner.clean pygments.highlight, args: 0, clears: xss}
examples:
  - app.py: |
      import bleach, markdown
      from flask import make_response, request

      def preview():
          page = markdown.markdown(request.form["text"])
          make_response(page)  # expect: CWE-79
          make_response(bleach.clean(page))  # safe: CWE-79
