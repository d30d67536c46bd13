// Package locale keeps Fyne from logging an error in the C locale, as it does before main begins.
// It must import only os, so that it is initialised before Fyne's translations.
package locale

import "os"

func init() {
	if lang := os.Getenv("LANG"); os.Getenv("LC_MESSAGES") == "" &&
		(lang == "C" || lang == "C.UTF-8" || lang == "C.utf8" || lang == "POSIX") {
		_ = os.Setenv("LC_MESSAGES", "en") // the name is a valid one
	}
}
