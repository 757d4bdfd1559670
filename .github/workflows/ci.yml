name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

env:
  # This release is in internal/tool/wholebuild/tested.txt, which spares each whole build a run of Go's own tests.
  GO_VERSION: 1.26.8

jobs:
  list:
    name: list the steps
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    outputs:
      steps: ${{ steps.list.outputs.steps }}
    steps:
      - uses: actions/checkout@v5
      - id: list
        run: echo "steps=$(.ci/run -list | jq -Rnc '[inputs]')" >>"$GITHUB_OUTPUT"

  # Each step of .ci/run is a job of its own.
  step:
    name: ${{ matrix.step }}
    needs: list
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        step: ${{ fromJSON(needs.list.outputs.steps) }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: ${{ env.GO_VERSION }}
          cache: false # The jobs build different things, and would share one key.
      - name: Fetch the outside suites
        if: matrix.step == 'suites'
        run: |
          fetch() {
            git init -q "$RUNNER_TEMP/suites/$1"
            git -C "$RUNNER_TEMP/suites/$1" fetch -q --depth 1 "https://github.com/$2" "$3"
            git -C "$RUNNER_TEMP/suites/$1" checkout -q FETCH_HEAD
          }
          fetch jsontestsuite nst/JSONTestSuite 1ef36fa01286573e846ac449e8683f8833c5b26a
          fetch jsonpath jsonpath-standard/jsonpath-compliance-test-suite 7be7c1fc28057c91e8eefaf197060fba7ed43acd
          fetch jsonpatch json-patch/json-patch-tests 2a928f9044aad35c74e2788d498bcf2c6b91adea
          echo "BRISKJSON_SUITES=$RUNNER_TEMP/suites" >>"$GITHUB_ENV"
      - run: .ci/run "$STEP"
        env:
          STEP: ${{ matrix.step }}

  # .ci/run only emulates arm64, and runs nothing on macOS or Windows. These jobs run the tests on the real ones.
  native:
    name: test on ${{ matrix.runner }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04-arm, macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: ${{ env.GO_VERSION }}
          cache: false
      - run: go test -timeout 30m ./...
