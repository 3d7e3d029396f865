name: Flamewright
description: Profile a change against its base, publish a report, and fail on a regression
branding:
  icon: bar-chart-2
  color: orange

inputs:
  record:
    description: The shell command that builds the program and writes its profile to $PROFILE
    required: true
  runs:
    description: How many times to record each side
    default: "3"
  options:
    description: Options for `flamewright report`, such as --max-increase 5%
    default: ""
  read-options:
    description: Options for reading each recording, such as --source-map dist
    default: ""
  base:
    description: The commit to compare with, in place of the one that the change is built on
    default: ""
  history:
    description: Whether to keep the default branch's builds in the cache, and report their trend
    default: "false"
  name:
    description: The name of the report's folder, its artifact and its history
    default: profile-report
  working-directory:
    description: Where the command runs
    default: .
  archive:
    description: The path or https address of a portable archive, to use in place of a build
    default: ""
  archive-sha256:
    description: The checksum that the archive must have
    default: ""

runs:
  using: composite
  steps:
    - name: Identify this Flamewright
      id: program
      shell: bash
      env:
        FLAMEWRIGHT_ARCHIVE: ${{ inputs.archive }}
        FLAMEWRIGHT_ARCHIVE_SHA256: ${{ inputs.archive-sha256 }}
      run: echo "key=$("$GITHUB_ACTION_PATH/cli/ci/flamewright-ci" key)" >>"$GITHUB_OUTPUT"

    - name: Restore Flamewright
      id: restored
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/flamewright
        key: flamewright-${{ steps.program.outputs.key }}

    - name: Install Flamewright
      shell: bash
      env:
        FLAMEWRIGHT_HOME: ${{ runner.temp }}/flamewright
        FLAMEWRIGHT_ARCHIVE: ${{ inputs.archive }}
        FLAMEWRIGHT_ARCHIVE_SHA256: ${{ inputs.archive-sha256 }}
      run: |
        "$GITHUB_ACTION_PATH/cli/ci/flamewright-ci" install

    # Not left to the end of the job, which saves nothing after a failure.
    - name: Save Flamewright
      if: ${{ steps.restored.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/flamewright
        key: flamewright-${{ steps.program.outputs.key }}

    - name: Restore the history
      if: ${{ inputs.history == 'true' }}
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/history-${{ inputs.name }}
        key: flamewright-history/${{ inputs.name }}/${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: flamewright-history/${{ inputs.name }}/

    - name: Record and compare
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        FLAMEWRIGHT_HOME: ${{ runner.temp }}/flamewright
        FLAMEWRIGHT_RECORD: ${{ inputs.record }}
        FLAMEWRIGHT_RUNS: ${{ inputs.runs }}
        FLAMEWRIGHT_OPTIONS: ${{ inputs.options }}
        FLAMEWRIGHT_READ_OPTIONS: ${{ inputs.read-options }}
        FLAMEWRIGHT_BASE: ${{ inputs.base }}
        FLAMEWRIGHT_PREVIOUS: ${{ github.event.merge_group.base_sha || github.event.before }}
        FLAMEWRIGHT_OUTPUT: ${{ github.workspace }}/${{ inputs.name }}
        FLAMEWRIGHT_HISTORY: ${{ inputs.history == 'true' && format('{0}/history-{1}', runner.temp, inputs.name) || '' }}
        FLAMEWRIGHT_KEEP: ${{ github.ref_name == github.event.repository.default_branch }}
      run: |
        "$GITHUB_ACTION_PATH/cli/ci/flamewright-ci" run

    - name: Save the history
      if: ${{ !cancelled() && inputs.history == 'true' && github.ref_name == github.event.repository.default_branch }}
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/history-${{ inputs.name }}
        key: flamewright-history/${{ inputs.name }}/${{ github.run_id }}-${{ github.run_attempt }}

    - name: Upload the report
      if: ${{ !cancelled() }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.name }}
        path: ${{ inputs.name }}
        if-no-files-found: ignore
