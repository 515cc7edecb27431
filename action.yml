name: Stowage
description: Predicts what installing and upgrading your Helm charts does to a cluster, without one.
branding: { icon: anchor, color: blue }

inputs:
  path:
    description: The folder below which every chart is checked.
    default: .
  stack:
    description: A helmfile, or a file or folder of Argo CD or Flux objects, to check in place of path.
    default: ""
  since:
    description: Check only what changed since this Git ref, and each also as an upgrade. Empty checks all.
    default: ${{ github.event.pull_request.base.sha }}
  args:
    description: More flags for stowage check, separated by spaces or lines.
    default: ""
  comment:
    description: Keep one comment with the report on the pull request. Needs write access to pull-requests.
    default: "false"
  upload-sarif:
    description: Send the findings to code scanning. Needs write access to security-events.
    default: "false"
  token:
    description: For the comment and the upload.
    default: ${{ github.token }}

outputs:
  status:
    description: The exit status of stowage check.
    value: ${{ steps.check.outputs.status }}
  reports:
    description: The folder that holds stowage.md, stowage.sarif and stowage.xml.
    value: ${{ steps.check.outputs.reports }}

runs:
  using: composite
  steps:
    - name: Build Stowage
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        [ ! -f dist/cli/stowage.js ] || exit 0
        npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error
        npm run --silent build:cli

    # Inputs reach the scripts through the environment, so that they stay text.
    - name: Check
      id: check
      shell: bash
      env:
        CHARTS: ${{ inputs.path }}
        STACK: ${{ inputs.stack }}
        SINCE: ${{ inputs.since }}
        ARGS: ${{ inputs.args }}
      run: |
        read -ra words <<<"${ARGS//$'\n'/ }"
        if [ -n "$STACK" ]; then words+=(--stack "$STACK"); else words+=(--all "$CHARTS"); fi
        if [ -n "$SINCE" ]; then
          if ! git rev-parse --verify --quiet --end-of-options "$SINCE^{commit}" >/dev/null; then
            git fetch --quiet --no-tags --depth=1 --end-of-options origin "${SINCE#origin/}"
            SINCE=$(git rev-parse FETCH_HEAD)
          fi
          words+=(--since "$SINCE")
        fi
        reports=$(mktemp -d "$RUNNER_TEMP/stowage.XXXXXX")
        status=0
        node "$GITHUB_ACTION_PATH/dist/cli/stowage.js" check "${words[@]}" \
          --write "markdown=$reports/stowage.md" \
          --write "sarif=$reports/stowage.sarif" \
          --write "junit=$reports/stowage.xml" || status=$?
        echo "status=$status" >>"$GITHUB_OUTPUT"
        [ -f "$reports/stowage.md" ] || exit "$status"
        echo "reports=$reports" >>"$GITHUB_OUTPUT"
        cat "$reports/stowage.md" >>"$GITHUB_STEP_SUMMARY"

    # The token of a pull request from a fork cannot write.
    - name: Comment
      if: inputs.comment == 'true' && github.event.pull_request.head.repo.full_name == github.repository
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        PR: ${{ github.event.pull_request.number }}
        REPORTS: ${{ steps.check.outputs.reports }}
        SUBJECT: ${{ inputs.stack || inputs.path }}
      run: |
        export MARK="<!-- stowage: $SUBJECT -->"
        { echo "$MARK"; cat "$REPORTS/stowage.md"; } >"$REPORTS/comment.md"
        issues="repos/$GITHUB_REPOSITORY/issues"
        id=$(gh api --paginate "$issues/$PR/comments" --jq '.[] | select(.body | startswith(env.MARK)) | .id' | sed -n 1p)
        if [ -n "$id" ]; then target=(--method PATCH "$issues/comments/$id"); else target=("$issues/$PR/comments"); fi
        gh api --silent "${target[@]}" --field "body=@$REPORTS/comment.md"

    - name: Upload to code scanning
      if: inputs.upload-sarif == 'true'
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.check.outputs.reports }}/stowage.sarif
        token: ${{ inputs.token }}

    - name: Verdict
      shell: bash
      env:
        STATUS: ${{ steps.check.outputs.status }}
      run: exit "$STATUS"
