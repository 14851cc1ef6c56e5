- id: assay
  name: Assay
  description: Report the security flaws that the staged changes introduce.
  entry: assay audit --staged
  language: python
  # A flow may cross any file, and a commit that only deletes one may open it.
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
