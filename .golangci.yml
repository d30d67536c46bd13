version: "2"

run:
  build-tags: [lab, dist]

linters:
  default: standard
  enable:
    - bidichk
    - copyloopvar
    - durationcheck
    - errname
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - predeclared
    - revive
    - thelper
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    errcheck:
      # Closing these loses nothing: they are only read, or their writes have been answered.
      exclude-functions:
        - (*os.File).Close
        - (io.Closer).Close
        - (*rookery/ui/internal/home.Home).Close
    gocritic:
      enabled-checks: [initClause]
    gocognit:
      min-complexity: 35
    misspell:
      ignore-rules: [cancelled]
    staticcheck:
      # Errors are sentences for players, and may begin with "White" or "Black".
      checks: [all, -ST1005, -QF1008]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [rookery]
