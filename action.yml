name: redgreen
description: Prove that a pull request's tests fail without its fix, and find what no test guards.
branding:
  icon: check-circle
  color: green

# An option has no default here, so that the base's redgreen.json can set it.
inputs:
  base:
    description: Compare with the merge base of this ref. By default the event decides.
  head:
    description: The commit to judge.
    default: HEAD
  runner:
    description: A list of runners. By default each test file's is detected.
  cmd:
    description: Any shell command in place of a runner. {files} is the changed test files.
  test-command:
    description: Another name for cmd.
  junit:
    description: A glob for the JUnit XML that cmd writes.
  exec:
    description: How the runner starts, such as "uv run pytest".
  setup:
    description: A command that runs in the workspace before each state of the code is tested.
  test-glob:
    description: A list of globs for files that count as tests.
  source-glob:
    description: A list of globs for files that count as the fix.
  keep:
    description: A list of globs for files that are never reverted.
  copy:
    description: A list of globs for git-ignored files that the tests need.
  require:
    description: Which changed tests must catch the bug, all (the default), useful or any.
  old-tests:
    description: What a silenced or weakened test of the base does, report (the default), block or off.
  refactor:
    description: Behaviour is unchanged, so the base's tests must pass and none need catch a bug.
  strict:
    description: Fail on a test that cannot build without the fix.
  timeout:
    description: The limit for one run, in seconds.
  timeout-seconds:
    description: Another name for timeout.
  hunks:
    description: Also revert each hunk of the fix alone.
  mutate:
    description: false (the default), true to also mutate the changed lines, or only.
  max-mutants:
    description: The budget of mutants, 20 by default. 0 is no limit.
  failure-threshold:
    description: When mutants fail the gate, baseline (the default), survivors or score.
  min-score:
    description: The lowest mutation score that passes.
  shard:
    description: This job's share of the mutants and hunks, as K/N.
  merge:
    description: Run nothing, and report on the shards that earlier jobs uploaded.
    default: "false"
  fail-on:
    description: A list of outcomes that fail the step. no-tests and nothing add to fail; never only reports.
    default: fail
  working-directory:
    description: The checkout, or a folder in it.
    default: .
  annotations:
    description: Mark the lines of lost and updated old tests, tests that do not catch, survivors and unguarded hunks.
    default: "true"
  comment:
    description: Keep one comment on the pull request up to date.
    default: "false"
  upload:
    description: Upload the reports as an artifact.
    default: "true"
  name:
    description: Tells several uses in one workflow apart. Each name has its own artifact and comment.
  github-token:
    description: Fetches the base and writes the comment. The step that runs tests does not get it.
    default: ${{ github.token }}

outputs:
  outcome:
    description: pass, fail, error, no-tests or nothing.
    value: ${{ steps.judge.outputs.outcome }}
  summary:
    description: The result in one sentence.
    value: ${{ steps.judge.outputs.summary }}
  caught:
    description: How many tests fail without the fix and pass with it.
    value: ${{ steps.judge.outputs.caught }}
  not-caught:
    description: How many tests pass either way.
    value: ${{ steps.judge.outputs.not-caught }}
  cant-build:
    description: How many tests cannot build without the fix.
    value: ${{ steps.judge.outputs.cant-build }}
  silenced:
    description: How many tests of the base fail on the new code, with nothing in their place.
    value: ${{ steps.judge.outputs.silenced }}
  score:
    description: The mutation score from 0 to 100, or empty where there is none.
    value: ${{ steps.judge.outputs.score }}
  survived:
    description: How many mutants no test noticed or reached.
    value: ${{ steps.judge.outputs.survived }}
  report:
    description: The path of the Markdown report. report.json is beside it.
    value: ${{ steps.judge.outputs.report }}

runs:
  using: composite
  steps:
    - uses: denoland/setup-deno@667a34cdef165d8d2b2e98dde39547c9daac7282 # v2.0.4
      with:
        deno-version: 2.9.6
        deno-binary-name: redgreen-deno

    - id: prepare
      name: Find the change
      shell: bash
      run: exec bash "$GITHUB_ACTION_PATH/src/action/step.sh" prepare
      env:
        REDGREEN_INPUTS: ${{ toJSON(inputs) }}

    - if: steps.prepare.outputs.download != ''
      uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
      with:
        pattern: ${{ steps.prepare.outputs.download }}
        path: ${{ steps.prepare.outputs.shards }}

    - id: judge
      name: Judge the change
      shell: bash
      run: exec bash "$GITHUB_ACTION_PATH/src/action/step.sh" judge
      env:
        REDGREEN_JOB: ${{ steps.prepare.outputs.folder }}

    - if: ${{ !cancelled() && steps.judge.outputs.report != '' && steps.prepare.outputs.comment == 'true' }}
      name: Comment
      shell: bash
      run: exec bash "$GITHUB_ACTION_PATH/src/action/step.sh" comment
      env:
        REDGREEN_JOB: ${{ steps.prepare.outputs.folder }}
        REDGREEN_TOKEN: ${{ inputs.github-token }}

    - if: ${{ !cancelled() && steps.judge.outputs.report != '' && steps.prepare.outputs.artifact != '' }}
      uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
      with:
        name: ${{ steps.prepare.outputs.artifact }}
        path: ${{ steps.prepare.outputs.reports }}
        overwrite: true
