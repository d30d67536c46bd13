// Command rookery-cli is Rookery for terminals, scripts and bots.
package main

import (
	"os"

	"rookery/ui/term"
)

func main() { os.Exit(term.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
