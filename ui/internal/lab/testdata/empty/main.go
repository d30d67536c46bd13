// Command empty is the baseline for the window's benchmarks: a Fyne window of the same size with nothing in it.
package main

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
)

func main() {
	window := app.NewWithID("games.rookery.empty").NewWindow("Empty")
	window.Resize(fyne.NewSize(1100, 740))
	window.ShowAndRun()
}
