//go:build ci && !js

package sound

// playAll has no device to play on: the ci build needs no cgo and no system library.
func playAll(<-chan note) {}
