id: test-gap
name: Test gaps
description: Find what the tests of several modules leave unchecked.
usage: In `module`, list each module to examine.
taskTemplate: |
  Find the gaps in the tests of {module}.

  Read the module and its tests. List the behaviour, error paths and boundaries that no test would catch breaking,
  riskiest first, each with the input and the expected result of a test that would.
