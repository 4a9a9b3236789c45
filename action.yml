name: itemgraph lint
description: Check the structured data of pages, and fail when one loses a rich result
branding: {icon: check-circle, color: green}

inputs:
  args:
    description: The options and inputs of "itemgraph lint", such as "--profile google public/". Quotes group words.
    required: true
  report:
    description: A file for the whole report, in the format of its extension. It is not written if this is empty.
    default: audit.html

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - name: Build itemgraph
      shell: bash
      run: CGO_ENABLED=0 go build -C "$GITHUB_ACTION_PATH" -trimpath -o "$RUNNER_TEMP/itemgraph" ./cmd/itemgraph
    - name: Check the pages
      shell: bash
      # Inputs come through the environment and are split by xargs, so that none can run as a command.
      env:
        ARGS: ${{ inputs.args }}
        REPORT: ${{ inputs.report }}
      run: |
        command=("$RUNNER_TEMP/itemgraph" lint --format github)
        [[ -z $REPORT ]] || command+=(--report "$REPORT")
        words=$(xargs printf '%s\n' <<<"$ARGS")
        while IFS= read -r word; do command+=("$word"); done <<<"$words"
        "${command[@]}"
