name: Assay
description: Audit the repository for security flaws. In a pull request, report only what the change introduces.
branding:
  icon: shield
  color: blue

inputs:
  path:
    description: The folder that the repository is checked out in.
    default: .
  base:
    description: Report only what is new since this commit. Empty reports everything.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
  fail-on:
    description: Fail on a finding this severe or worse (low, medium, high, critical or none). Empty leaves it to the settings.
    default: ""
  arguments:
    description: Further arguments of `assay audit`, one a line.
    default: ""

outputs:
  reports:
    description: The folder that holds assay.json, assay.sarif, assay.md and assay.html. Empty if there is no report.
    value: ${{ steps.audit.outputs.reports }}
  exit-code:
    description: 0 for a pass, 1 for findings, 2 for a usage error and 3 for an incomplete run.
    value: ${{ steps.audit.outputs.exit-code }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.11"
        update-environment: false

    - name: Install Assay
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      # Without -I, Python would import modules from the audited checkout.
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/assay-venv"
        "$RUNNER_TEMP/assay-venv/bin/python" -I -m pip install --quiet --disable-pip-version-check \
          --constraint "$GITHUB_ACTION_PATH/constraints.txt" "$GITHUB_ACTION_PATH"

    - id: audit
      name: Audit
      shell: bash
      # Inputs arrive as variables, so that none is ever read as shell code.
      env:
        TARGET: ${{ inputs.path }}
        BASE: ${{ inputs.base }}
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        FAIL_ON: ${{ inputs.fail-on }}
        ARGUMENTS: ${{ inputs.arguments }}
      run: |
        reports=$(mktemp -d "$RUNNER_TEMP/assay-reports.XXXXXX")
        flags=(--format github)
        for output in json:json sarif:sarif markdown:md html:html; do
          flags+=("--output=${output%:*}=$reports/assay.${output#*:}")
        done
        # GitHub merges a pull request into the base branch as it is now, which may be ahead of the event's commit.
        if [[ $BASE == "$PULL_BASE" && -n $BASE && $GITHUB_REF == refs/pull/*/merge ]] &&
          [[ $(git -C "$TARGET" rev-parse HEAD 2>/dev/null) == "$GITHUB_SHA" ]]; then
          BASE=$GITHUB_SHA^1
        fi
        if [[ -n $BASE ]]; then flags+=("--diff=$BASE"); fi
        if [[ -n $FAIL_ON ]]; then flags+=("--fail-on=$FAIL_ON"); fi
        while read -r argument; do
          if [[ -n $argument ]]; then flags+=("$argument"); fi
        done <<<"$ARGUMENTS"

        code=0
        "$RUNNER_TEMP/assay-venv/bin/assay" audit "${flags[@]}" -- "$TARGET" || code=$?
        echo "exit-code=$code" >>"$GITHUB_OUTPUT"
        if [[ -f $reports/assay.md ]]; then
          echo "reports=$reports" >>"$GITHUB_OUTPUT"
          cat "$reports/assay.md" >>"$GITHUB_STEP_SUMMARY"
        fi
        exit "$code"
