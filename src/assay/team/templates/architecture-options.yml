id: architecture-options
name: Architecture options
description: Assess each option for a design on its own merits.
usage: In `option`, list each design to assess; add the problem as context.
taskTemplate: |
  Assess this architecture option: {option}

  Say how it would fit the project as it is, what it makes easier and harder, how it fails, what it costs to run and
  to adopt, and when it is the right choice.
