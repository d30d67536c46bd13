package window

import (
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"rookery/engine/chess"
	"rookery/p2p"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/board"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/sound"
)

const patience = 30 * time.Second

// A desk runs windows on Fyne's test driver. The test's goroutine owns the widgets, and runs what is posted while it waits.
type desk struct {
	*testing.T
	posted chan func()
}

func newDesk(t *testing.T) *desk {
	t.Helper()
	test.NewTempApp(t)
	return &desk{t, make(chan func(), 10_000)}
}

// A user is somebody at one window, on the loopback network.
type user struct {
	*desk
	*shell
	heard []sound.Sound
}

func (d *desk) sit(dir string, peers ...string) *user {
	d.Helper()
	home, err := app.OpenHome(dir)
	if err != nil {
		d.Fatal(err)
	}
	u := &user{desk: d}
	window := fyne.CurrentApp().NewWindow("")
	window.SetPadded(false)
	u.shell = newShell(window, home, platform{
		post: func(f func()) { d.posted <- f },
		play: func(s sound.Sound, _ sound.Force) { u.heard = append(u.heard, s) },
	}, app.NetworkConfig{Mode: p2p.Manual, Listen: []string{"/ip4/127.0.0.1/tcp/0"}, Peers: peers})
	window.Resize(fyne.NewSize(1100, 740))
	d.Cleanup(u.quit)
	return u
}

func (u *user) quit() {
	u.close()
	_ = u.home.Close()
}

func (d *desk) pair() (a, b *user) {
	a = d.sit(d.TempDir())
	<-a.connection.ready
	return a, d.sit(d.TempDir(), a.connection.network.Addrs()...)
}

func (d *desk) seated() (white, black *user) {
	white, black = d.pair()
	white.press("Options", "White", "Nearby")
	black.goTo(lobbyTab)
	black.press("Take seat")
	return white, black
}

func (u *user) until(what string, holds func() bool) {
	u.Helper()
	for timeout := time.After(patience); !holds(); {
		select {
		case f := <-u.posted:
			f()
		case <-timeout:
			u.Fatalf("never %s; the window says:\n%s", what, u.words())
		}
	}
}

func walk(o fyne.CanvasObject, origin fyne.Position, visit func(fyne.CanvasObject, fyne.Position)) {
	if o == nil || !o.Visible() {
		return
	}
	origin = origin.Add(o.Position())
	visit(o, origin)
	var children []fyne.CanvasObject
	switch parent := o.(type) {
	case *fyne.Container:
		children = parent.Objects
	case *container.Scroll:
		children = []fyne.CanvasObject{parent.Content}
	case *look.Button, *look.Input:
	case fyne.Widget:
		children = test.WidgetRenderer(parent).Objects()
	}
	for _, child := range children {
		walk(child, origin, visit)
	}
}

func all[T fyne.CanvasObject](u *user) (found []T) {
	for _, root := range []fyne.CanvasObject{u.window.Canvas().Overlays().Top(), u.window.Content()} {
		walk(root, fyne.Position{}, func(o fyne.CanvasObject, _ fyne.Position) {
			if wanted, ok := o.(T); ok {
				found = append(found, wanted)
			}
		})
	}
	return found
}

func (u *user) words() string {
	var lines []string
	for _, text := range all[*look.Text](u) {
		lines = append(lines, text.Content)
	}
	for _, button := range all[*look.Button](u) {
		lines = append(lines, "["+button.Text+"]")
	}
	return strings.Join(lines, "\n")
}

func (u *user) sees(text string) {
	u.Helper()
	u.until("saw "+text, func() bool { return strings.Contains(u.words(), text) })
}

// press presses the first enabled button with each label, once there is one.
func (u *user) press(labels ...string) {
	u.Helper()
	for _, label := range labels {
		wanted := func(b *look.Button) bool { return b.Text == label && !b.Disabled() }
		u.until("could press "+label, func() bool { return slices.ContainsFunc(all[*look.Button](u), wanted) })
		buttons := all[*look.Button](u)
		test.Tap(buttons[slices.IndexFunc(buttons, wanted)])
	}
}

func (u *user) goTo(t tab) { test.Tap(u.tabs.items[t].button) }

func (u *user) key(name fyne.KeyName) { u.window.Canvas().OnTypedKey()(&fyne.KeyEvent{Name: name}) }

// click clicks a move's two squares without waiting for the turn.
func (u *user) click(move string) {
	board := u.match.board.(*board.Board)
	for name := range slices.Chunk([]byte(strings.ReplaceAll(move, "-", "")), 2) {
		at := board.Centre(chess.SquareAt(int(name[0]-'a'), int(name[1]-'1')))
		event := &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: at}, Button: desktop.MouseButtonPrimary}
		board.MouseDown(event)
		board.MouseUp(event)
	}
}

func (u *user) moves(moves string) {
	u.Helper()
	for move := range strings.FieldsSeq(moves) {
		u.until("could move", func() bool {
			return u.match != nil && u.match.view.Started() && u.match.view.Lanes[0].CanAct[u.match.side()]
		})
		u.click(move)
	}
}

func (u *user) wantScore(labels string) {
	u.Helper()
	u.until("had the moves "+labels, func() bool {
		var got []string
		if u.match != nil {
			for _, ply := range u.match.line {
				got = append(got, ply.Step.Label)
			}
		}
		return u.match != nil && strings.TrimSpace(strings.Join(got, " ")) == labels
	})
}
