//go:build !js

package wait

// Yield is for long computations. Only in a browser does it have to do anything.
func Yield() {}
