package window

import (
	"runtime/debug"
	"syscall/js"
	"time"

	"fyne.io/fyne/v2"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/netconf"
	"rookery/ui/window/internal/browser"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
)

func told(name string) string { return browser.Page().Get(name).String() }

func readOrders([]string) (orders, error) {
	return orders{
		Home: "/home", Config: netconf.Config{Mode: p2p.LAN, Room: p2p.Room(told("room")), Tunnel: told("tunnel")},
	}, nil
}

func openHome(dir string, _ fyne.App) (*home.Home, error) {
	h, err := home.Open(dir)
	if name := lockstep.PlainText(told("name"), lockstep.MaxName); err == nil && name != "" {
		// The next change to the settings reports a failure.
		h.Settings.ChangeNow(func(s *home.Settings) { s.Name = name }, func(error) {})
	}
	return h, err
}

func stayAwake(on bool) { browser.Page().Call("stayAwake", on) }

// WebAssembly never gives memory back, and phones are short of it.
func tuneCollector() { debug.SetGCPercent(50) }

func start(l *launcher) {
	l.launch(l.openHome())
	l.thread.Post(func() { browser.Page().Call("shown") })
}

// attach tells a shell what the browser does with its page. A newcomer goes to the lobby, and to the seat that
// the page's address names.
func attach(s *shell) {
	canvas := s.window.Canvas()
	offer := func(name string, f func(js.Value)) {
		browser.Offer(name, func(args []js.Value) { s.thread.Post(func() { f(append(args, js.Undefined())[0]) }) })
	}
	offer("visible", func(visible js.Value) {
		if visible.Bool() {
			s.presence.toForeground()
		} else {
			s.presence.toBackground()
		}
	})
	offer("back", func(answer js.Value) { answer.Invoke(keyboard{canvas, s.stage}.goBack()) })
	offer("glide", func(down js.Value) {
		if s.stage.match == nil {
			look.ScrollPage(canvas, float32(down.Float())/pixelsPerUnit(canvas))
		}
	})
	field := &pageField{canvas: canvas}
	offer("sync", func(js.Value) { field.sync() })
	offer("typed", func(text js.Value) { field.typed(text.String()) })
	offer("submit", func(js.Value) { field.submit() })
	// Fyne tells of no change of focus or of place.
	s.thread.Go(func() {
		for !s.thread.Stopped() {
			time.Sleep(time.Second / 10)
			fyne.DoAndWait(field.sync)
		}
	})
	if told("name") != "" {
		s.pages.Show(nav.Lobby)
	}
	if text := told("invite"); text != "" {
		invite, err := p2p.ParseInvite(text)
		s.report(err)
		if err == nil {
			s.search.Scanned(invite)
		}
	}
}

// pixelsPerUnit is in the page's own pixels.
func pixelsPerUnit(c fyne.Canvas) float32 {
	return c.Scale() / float32(js.Global().Get("devicePixelRatio").Float())
}

// notify does nothing: a browser lets only pages from https notify.
func notify(string, string) {}
