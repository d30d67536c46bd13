package window

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"rookery/ui/internal/home"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
)

var windowSizes = []fyne.Size{
	{Width: 360, Height: 640}, {Width: 640, Height: 360}, {Width: 720, Height: 540}, {Width: 800, Height: 600},
	{Width: 1280, Height: 800}, {Width: 1920, Height: 1080},
}

func (u *user) place(wanted fyne.CanvasObject) (r look.Region) {
	for _, layer := range append([]fyne.CanvasObject{u.window.Content()}, u.window.Canvas().Overlays().List()...) {
		walk(layer, fyne.Position{}, func(o fyne.CanvasObject, at fyne.Position) {
			if o == wanted {
				r = look.Rect(at.X, at.Y, o.Size().Width, o.Size().Height)
			}
		})
	}
	return r
}

func (u *user) buttonsCoverTheDetail() bool {
	return u.match() != nil && u.panel().detail.Content != "" && u.place(u.panel().detail).Overlaps(u.place(u.panel().row))
}

func (u *user) wantUsable(size fyne.Size, screen string) {
	u.Helper()
	if least := u.window.Content().MinSize(); least.Width > size.Width || least.Height > size.Height {
		u.Errorf("%s needs %v", screen, least)
	}
	if u.buttonsCoverTheDetail() {
		u.Errorf("%s at %v: the buttons cover %q", screen, size, u.panel().detail.Content)
	}
	for _, button := range all[*look.Button](u) {
		if r := u.place(button); r.Width < look.Touch || r.Height < look.Touch || r.X < 0 || r.X+r.Width > size.Width+0.5 {
			u.Errorf("%s at %v: the button %q is at %+v", screen, size, button.Label(), r)
		}
	}
}

func TestEveryScreenFitsEveryWindowWithControlsThatAFingerCanPress(t *testing.T) {
	a, b := newDesk(t).pair()
	b.change(func(s *home.Settings) { s.Name = strings.Repeat("W", 32) })
	b.starts("Nearby")
	a.goTo(nav.Lobby)
	a.sees("[Take seat]")
	for _, size := range windowSizes {
		a.window.Resize(size)
		for screen, title := range tabTitles {
			a.goTo(nav.Tab(screen))
			if strings.Contains(a.words(), "[Options]") {
				a.press("Options")
			}
			a.wantUsable(size, title)
		}
		a.goTo(nav.Play)
		a.press("Classic 5D")
		a.wantUsable(size, "a game's page")
		if start := a.place(a.labelled("Start")[0]); start.Y+start.Height > size.Height {
			t.Errorf("at %v Start is at %+v", size, start)
		}
	}
}

func TestANamesakesFingerprintNeverRunsIntoTheRating(t *testing.T) {
	u, _ := newDesk(t).seated()
	u.moves("e2e4")
	strip := u.match().Frame.Strips[1]
	for _, size := range windowSizes {
		u.window.Resize(size)
		strip.ShowName("Wilhelmina #0dd0dd", " #0dd0dd", "1500?")
		drawn := map[string]look.Region{}
		walk(u.window.Content(), fyne.Position{}, func(o fyne.CanvasObject, at fyne.Position) {
			if text, ok := o.(*canvas.Text); ok && text.Alignment == fyne.TextAlignLeading {
				drawn[text.Text] = look.Rect(at.X, at.Y, text.MinSize().Width, text.MinSize().Height)
			}
		})
		clock, named := u.place(within[*look.Patch](strip.Box)[0]), false
		for text, place := range drawn {
			if strings.HasSuffix(text, " #0dd0dd") {
				named = true
				if place.Overlaps(drawn["1500?"]) || place.Overlaps(clock) {
					t.Errorf("at %v the strip has %+v", size, drawn)
				}
			}
		}
		if _, rated := drawn["1500?"]; !named || !rated && size.Width >= 1280 {
			t.Errorf("at %v the strip has only %+v", size, drawn)
		}
	}
}

func TestNothingCoversOrShiftsTheBoard(t *testing.T) {
	white, black := newDesk(t).seated()
	white.moves("e2e4")
	places := map[fyne.Size]look.Region{}
	inspect := func(state string) {
		for _, size := range windowSizes {
			white.window.Resize(size)
			white.wantUsable(size, state)
			m := white.match()
			board := white.place(m.Frame.Board)
			if before, seen := places[size]; seen && before != board || board.Width != board.Height ||
				size.Width+size.Height == 1000 && board.Width != 360 {
				t.Errorf("%s at %v: the board is at %+v", state, size, board)
			}
			places[size] = board
			parts := []fyne.CanvasObject{
				m.Frame.Board, m.Frame.Panel.Box, m.Frame.Strips[0].Box, m.Frame.Strips[1].Box,
				m.Frame.Back, m.Frame.Moves.Box, m.Frame.Chat.Box,
			}
			for i, part := range parts {
				for _, other := range parts[:i] {
					if r := white.place(part); r.Overlaps(white.place(other)) || r.Y+r.Height > size.Height {
						t.Errorf("%s at %v: part %d is at %+v", state, size, i, r)
					}
				}
			}
		}
	}
	inspect("playing")
	black.press("Draw", "Draw?")
	white.sees("offers a draw")
	inspect("offered")
	white.press("Accept")
	white.sees("Draw by agreement")
	inspect("over")
}
