package window

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"rookery/ui/window/internal/match/frame"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"rookery/engine/chess"
	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/netconf"
	"rookery/ui/window/internal/board"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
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
	awake    bool
	notified []string
	heard    []sound.Sound
	loudness float64
}

// open builds a window that has no network and no page yet.
func (d *desk) open(window fyne.Window, h *home.Home) *user {
	u := &user{desk: d}
	u.shell = newShell(window, h, platform{
		post:      d.post,
		notify:    func(title, _ string) { u.notified = append(u.notified, title) },
		stayAwake: func(on bool) { u.awake = on },
		play: func(s sound.Sound, _ sound.Force, loudness float64) {
			u.heard, u.loudness = append(u.heard, s), loudness
		},
	})
	d.Cleanup(u.quit)
	return u
}

func (d *desk) post(f func()) { d.posted <- f }

func newWindow() fyne.Window {
	window := fyne.CurrentApp().NewWindow("")
	window.SetPadded(false)
	return window
}

func (d *desk) openHome(dir string) *home.Home {
	d.Helper()
	h, err := home.Open(dir)
	if err != nil {
		d.Fatal(err)
	}
	return h
}

func loopback(peers ...string) netconf.Config {
	return netconf.Config{Mode: p2p.Manual, Listen: []string{"/ip4/127.0.0.1/tcp/0"}, Peers: peers}
}

func (d *desk) sit(dir string, peers ...string) *user {
	d.Helper()
	u := d.open(newWindow(), d.openHome(dir))
	u.shell.start(loopback(peers...))
	u.window.Resize(fyne.NewSize(1100, 740))
	return u
}

// inFakeTime runs a test at a window with no network, where time passes at once.
func inFakeTime(t *testing.T, body func(*user)) {
	t.Helper()
	test.NewTempApp(t)
	synctest.Test(t, func(t *testing.T) {
		d := &desk{t, make(chan func(), 10_000)}
		u := d.open(newWindow(), d.openHome(t.TempDir()))
		u.goTo(nav.Play)
		u.window.Resize(fyne.NewSize(1100, 740))
		body(u)
	})
}

func (u *user) quit() {
	u.close()
	_ = u.home.Close()
}

func (d *desk) pair() (a, b *user) {
	a = d.sit(d.TempDir())
	a.network()
	return a, d.sit(d.TempDir(), a.network().Node.Addrs()...)
}

func (d *desk) seated() (white, black *user) {
	white, black = d.pair()
	white.starts("Nearby", "White")
	black.goTo(nav.Lobby)
	black.press("Take seat")
	return white, black
}

func (u *user) until(what string, holds func() bool) {
	u.Helper()
	// This only ends a hang. Under the race detector on a busy machine, a review takes half a minute.
	for timeout := time.After(4 * patience); !holds(); {
		select {
		case f := <-u.posted:
			f()
		case <-timeout:
			u.Fatalf("never %s; the window says:\n%s", what, u.words())
		}
	}
}

// settle waits until what has been done is stored and shown, and so is what that has set off. A person is never quicker.
func (u *user) settle() {
	u.Helper()
	for range 2 {
		shown := false
		u.thread.InOrder(func() func() { return func() { shown = true } })
		u.until("settled", func() bool { return shown || u.thread.Stopped() })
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
	case *look.Button, *look.Input, *frame.Cell:
	case fyne.Widget:
		children = test.WidgetRenderer(parent).Objects()
	}
	for _, child := range children {
		walk(child, origin, visit)
	}
}

func all[T fyne.CanvasObject](u *user) (found []T) {
	for _, root := range []fyne.CanvasObject{u.window.Canvas().Overlays().Top(), u.window.Content()} {
		found = append(found, within[T](root)...)
	}
	return found
}

func (u *user) words() string {
	var lines []string
	for _, text := range all[*look.Text](u) {
		lines = append(lines, text.Content)
	}
	for _, button := range all[*look.Button](u) {
		lines = append(lines, "["+button.Label()+"]")
	}
	for _, cell := range all[*frame.Cell](u) {
		lines = append(lines, "["+cell.Action+"]")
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
		wanted := func(b *look.Button) bool { return b.Label() == label && !b.Disabled() }
		u.until("could press "+label, func() bool { return slices.ContainsFunc(all[*look.Button](u), wanted) })
		buttons := all[*look.Button](u)
		test.Tap(buttons[slices.IndexFunc(buttons, wanted)])
	}
	u.settle()
}

// starts begins a game of chess from the Play screen.
func (u *user) starts(opponent string, terms ...string) {
	u.Helper()
	u.press(slices.Concat([]string{"Chess", opponent}, terms, []string{"Start"})...)
}

func (u *user) goTo(t nav.Tab) { test.Tap(u.pages.tabs.items[t].button) }

func (u *user) key(name fyne.KeyName) {
	u.window.Canvas().OnTypedKey()(&fyne.KeyEvent{Name: name})
	u.settle()
}

// click clicks a move's two squares without waiting for the turn.
func (u *user) click(move string) {
	u.clickAtOnce(move)
	u.settle()
}

func (u *user) clickAtOnce(move string) {
	board := u.match().Frame.Board.(*board.Board)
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
			return u.match() != nil && u.match().View.Started() && u.match().View.Lanes[0].CanAct[u.side()]
		})
		u.click(move)
	}
}

func (u *user) wantScore(labels string) {
	u.Helper()
	u.until("had the moves "+labels, func() bool {
		var got []string
		if u.match() != nil {
			for _, ply := range u.match().Line {
				got = append(got, ply.Step.Label)
			}
		}
		return u.match() != nil && strings.TrimSpace(strings.Join(got, " ")) == labels
	})
}
