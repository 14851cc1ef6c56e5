id: competitor-analysis
name: Competitor analysis
description: Profile several competitors in the same terms.
usage: In `competitor`, list each competitor; add your product as context.
taskTemplate: |
  Profile this competitor: {competitor}

  Cover what it sells and to whom, its pricing, its strengths and weaknesses, and where it can be beaten. You cannot
  browse, so mark what comes from memory and may be out of date.
