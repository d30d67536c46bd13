// Package ucitest gives tests outside engines to seat: a real one, and ones that misbehave to order.
package ucitest

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"rookery/ui/internal/uci"
)

// Real finds an engine. If it is absent the test is skipped, or fails when CI is set.
func Real(tb testing.TB, name string) string {
	tb.Helper()
	path, err := uci.Locate(name)
	if err != nil && os.Getenv("CI") == "" {
		tb.Skip(err)
	} else if err != nil {
		tb.Fatal(err)
	}
	return path
}

// Script writes a shell script, in a folder with a space in its name.
func Script(tb testing.TB, text string) string {
	tb.Helper()
	if runtime.GOOS == "windows" {
		tb.Skip("there is no shell")
	}
	path := filepath.Join(tb.TempDir(), "my engines", "fake")
	err := os.Mkdir(filepath.Dir(path), 0o700)
	if err == nil {
		err = os.WriteFile(path, []byte("#!/bin/sh\n"+text+"\n"), 0o700) //nolint:gosec // it has to be a program
	}
	if err != nil {
		tb.Fatal(err)
	}
	return path
}

// Fake is an engine called Fake that knows only chess, and runs a shell command when it is told to go.
func Fake(tb testing.TB, onGo string) string {
	tb.Helper()
	return Script(tb, `while read -r word rest; do case $word in
uci) echo id name Fake; echo uciok;;
isready) echo readyok;;
go) `+onGo+`;;
quit) exit;;
esac; done`)
}
