name: gec
description: Checks the English of a repository's prose, offline, and annotates each finding.
branding:
  icon: edit-3
  color: green

inputs:
  paths:
    description: Files and folders to check, one on each line.
    default: "."
  changed:
    description: Check only sentences changed since this revision. The checkout must hold it.
    default: ""
  args:
    description: More options of `gec detect`, separated by spaces.
    default: ""
  sarif:
    description: Write SARIF to this file instead of annotations. Findings then do not fail the step.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version-file: ${{ github.action_path }}/.python-version
        update-environment: false
    # Inputs reach the shell only as variables, so that none can become a command.
    - name: Install gec
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/gec"
        scripts=$(ls -d "$RUNNER_TEMP"/gec/{bin,Scripts} 2>/dev/null || true)
        "$scripts/python" -I -m pip install --quiet "$GITHUB_ACTION_PATH"
        echo "$scripts" >> "$GITHUB_PATH"
    - name: Check
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        CHANGED: ${{ inputs.changed }}
        ARGS: ${{ inputs.args }}
        SARIF: ${{ inputs.sarif }}
      run: |
        set -o noglob
        command=(gec detect $ARGS ${CHANGED:+"--changed=$CHANGED"})
        IFS=$'\n'
        if [ -n "$SARIF" ]; then
          "${command[@]}" --format sarif --exit-zero -- ${PATHS:-.} > "$SARIF"
        else
          "${command[@]}" --format github -- ${PATHS:-.}
        fi
