// Command rookery is Rookery in a window.
package main

import (
	"os"

	"rookery/ui/window"
)

func main() { os.Exit(window.Main(os.Args[1:])) }
