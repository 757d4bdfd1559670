version: "2"
run:
  timeout: 10m
linters:
  default: standard
  enable:
    - errorlint
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    revive:
      rules:
        - name: exported
          arguments: [disableStutteringCheck]
        - name: package-comments
        - name: redefines-builtin-id
        - name: superfluous-else
        - name: unreachable-code
        - name: unused-parameter
    staticcheck:
      # SA5008 objects to odd json tags, which are what the test types are for. The rest are off by default.
      checks: [all, -SA5008, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022]
      # avo is written to be imported with a dot.
      dot-import-whitelist:
        - github.com/mmcloughlin/avo/build
        - github.com/mmcloughlin/avo/operand
  exclusions:
    generated: strict
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
