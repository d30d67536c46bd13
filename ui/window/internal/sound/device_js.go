package sound

import "rookery/ui/window/internal/browser"

// playAll leaves the mixing to the browser, so that a busy program does not stutter.
func playAll(sounds <-chan note) {
	for s := range sounds {
		browser.Page().Call("play", browser.Array(s.samples()), sampleRate)
	}
}
