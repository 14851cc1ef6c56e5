id: data-analysis
name: Data analysis
description: Examine several data sources.
usage: In `source`, list each data file; add the question as context.
taskTemplate: |
  Analyse this data source: {source}

  Describe its fields and size, gaps and oddities, and the patterns that matter. Say how much of it you read. You
  cannot run code, so mark each figure that you estimated.
