id: code-review-multi
name: Code review by module
description: Review several modules side by side.
usage: In `module`, list each module to review.
taskTemplate: |
  Review the module {module}.

  Judge its correctness, security, error handling and ease of change. List the problems with the most serious first,
  each with path:line and the change that you propose.
