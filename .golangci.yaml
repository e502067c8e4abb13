version: "2"

linters:
  default: standard
  enable:
  - bodyclose
  - copyloopvar
  - errchkjson
  - errorlint
  - exhaustive
  - forcetypeassert
  - gocognit
  - gocritic
  - godot
  - gosec
  - intrange
  - misspell
  - modernize
  - nilerr
  - noctx
  - nolintlint
  - revive
  - thelper
  - unconvert
  - unparam
  - usetesting
  - wastedassign
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
    # Tests have made-up passwords and seeded randomness, and run our own programs.
    - path: _test\.go|plane/
      linters: [gosec]

formatters:
  enable: [gofumpt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/functionpreserve/function-preserve]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
