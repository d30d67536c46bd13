// Package version holds the program's version, and nothing else.
package version

// Number is repeated in FyneApp.toml.
const Number = "0.2.0"
