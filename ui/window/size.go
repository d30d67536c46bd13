package window

import (
	"log/slog"

	"fyne.io/fyne/v2"

	"rookery/ui/internal/home"
	"rookery/ui/window/internal/look"
)

// Fyne tells of a window's size, but not of its place.

func (s *shell) restoreSize() {
	const largest = 8_000 // the file may have been edited
	if last := s.home.Settings.Get().Window; last != (home.WindowSize{}) && !s.platform.onPhone {
		s.window.Resize(fyne.NewSize(last.Width, last.Height).Max(look.SmallestWindow()).Min(fyne.NewSquareSize(largest)))
	}
}

func (s *shell) rememberSize() {
	now := s.window.Canvas().Size()
	size := home.WindowSize{Width: look.Whole(now.Width), Height: look.Whole(now.Height)}
	if !s.platform.onPhone && !s.window.FullScreen() && size != s.home.Settings.Get().Window {
		s.home.Settings.ChangeNow(func(settings *home.Settings) { settings.Window = size },
			func(err error) { slog.Warn("the window's size is not stored", "cause", err) })
	}
}
