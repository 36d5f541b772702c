name: pitlog validate
description: Check records of Kalah, its sister games and Po Sharam, and mark each fault on its line
inputs:
  paths:
    description: Files and folders to check, one a line
    default: .
  arguments:
    description: More options for `pitlog validate`, separated by spaces
    default: ''
  tarball:
    description: The path or URL of a pitlog tarball. The default is the one of the release that this action is pinned to
    default: ''
runs:
  using: composite
  steps:
    # Inputs reach the script through the environment, so that their text is never run.
    - shell: bash
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        PITLOG_TARBALL: ${{ inputs.tarball }}
        PITLOG_RELEASE: ${{ github.server_url }}/${{ github.action_repository }}/releases/download/${{ github.action_ref }}
      run: |
        mapfile -t paths < <(grep -v '^[[:space:]]*$' <<<"$INPUT_PATHS")
        read -r -d '' -a arguments <<<"$INPUT_ARGUMENTS" || true
        "$GITHUB_ACTION_PATH/tools/with-pitlog" validate --format github "${arguments[@]}" -- "${paths[@]}"
