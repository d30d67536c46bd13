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
    - lll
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
        - (io/fs.File).Close
        - (*rookery/ui/internal/home.Home).Close
    gocritic:
      enabled-checks: [initClause]
    gocognit:
      min-complexity: 35
    lll:
      # Aim at 120.
      line-length: 130
      tab-width: 4
    misspell:
      ignore-rules: [cancelled]
    staticcheck:
      # Errors are sentences for players, and may begin with "White" or "Black".
      checks: [all, -ST1005, -QF1008]
  exclusions:
    rules:
      # A text that is kept whole can be searched for, and is its own key in the catalogue.
      - linters: [lll]
        source: '"(\\.|[^"]){70,}"|`[^`]{70,}`|^(\S+ ){24}|nolint'

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [rookery]
