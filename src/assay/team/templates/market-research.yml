id: market-research
name: Market research
description: Survey several markets in the same terms.
usage: In `market`, list each market; add your product as context.
taskTemplate: |
  Survey this market: {market}

  Cover its buyers and their needs, size and direction, main sellers, regulation and barriers to entry. You cannot
  browse, so mark what comes from memory and may be out of date.
