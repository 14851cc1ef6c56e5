id: bug-hunt
name: Bug hunt
description: Search several parts of the project for bugs.
usage: In `path`, list each file or folder to search.
taskTemplate: |
  Hunt for bugs in {path}.

  Read the code and its callers. Look at boundaries, error paths, shared state and the release of resources. For
  each bug give path:line, an input that shows it, the wrong result and a fix. Leave out matters of style.
