id: research-compare
name: Research and compare
description: Study several items so that they can be compared.
usage: In `item`, list each thing to study; add the criteria as context.
taskTemplate: |
  Study {item}, so that it can be compared with its alternatives.

  Report what it is, its strengths, its weaknesses, its costs and where it fits best. If criteria are given, address
  each in order.
