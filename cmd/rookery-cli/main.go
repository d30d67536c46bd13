// Command rookery-cli is Rookery for terminals, scripts and bots.
package main

import (
	"io"
	"log"
	"os"

	"rookery/ui/term"
)

func main() {
	// mDNS and QUIC log harmless remarks, and standard error is kept for errors.
	log.SetOutput(io.Discard)
	os.Exit(term.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
