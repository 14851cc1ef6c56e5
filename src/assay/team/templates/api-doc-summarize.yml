id: api-doc-summarize
name: API documentation summary
description: Summarise several pieces of API documentation in the same terms.
usage: In `doc`, list the path or the text of each document.
taskTemplate: |
  Summarise this API documentation for a developer who must call the API: {doc}

  Cover its purpose, authentication, main operations with their inputs and outputs, errors and limits. Note whatever
  it leaves unclear or contradicts.
