//go:build lab

package window

import (
	"fmt"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"rookery/ui/window/internal/nav"
)

// TestGallery goes through the main screens at three sizes, in both themes and in large text, for their pictures.
func TestGallery(t *testing.T) {
	for _, size := range []fyne.Size{{Width: 1280, Height: 800}, {Width: 1920, Height: 1080}, {Width: 360, Height: 640}} {
		for _, looks := range [][]string{{"Dark", "100%"}, {"Light"}, {"130%"}} {
			t.Run(fmt.Sprintf("%vx%v-%s", size.Width, size.Height, strings.TrimSuffix(looks[0], "%")), func(t *testing.T) {
				h := newHand(t, size)
				h.goTo(nav.Settings)
				h.press(looks...)
				h.picture("settings")
				h.goTo(nav.Play)
				h.picture("play")
				h.press("Chess")
				h.picture("game")
				h.press("Learn", "1. Checkmate")
				h.picture("lesson")
				h.leaveBoard()
				h.guest("host", "standard", "--color", "black", "--time", "10+5", "--rated", "--rematch")
				h.goTo(nav.Lobby)
				h.sees("[Take seat]")
				h.picture("lobby")
				h.press("Take seat")
				for range 3 {
					h.act(false, anyMove)
				}
				h.sees("Your move")
				h.picture("match")
				h.resigns()
				h.sees("Your score")
				h.picture("result")
				h.leaveBoard()
			})
		}
	}
}
