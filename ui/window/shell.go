package window

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"rookery/p2p"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/sound"
)

// platform is what tests replace.
type platform struct {
	post func(func()) // runs a function on the thread that owns the widgets
	play func(sound.Sound, sound.Force)
	// doubleClick is the longest gap between two presses that are meant as one.
	doubleClick time.Duration
	// onPhone means, above all, that the system stops a program in the background.
	onPhone bool
}

// A screen fills the window beside the navigation bar.
type screen struct {
	content fyne.CanvasObject
	refresh func() // called when the lobby or the search changes; may be nil
	isTab   bool   // and not one that was opened from a tab
}

// The shell is the window: its navigation, and the state that outlives a screen. Only the widgets' thread touches it.
type shell struct {
	platform
	window fyne.Window
	home   *app.Home

	ctx     context.Context
	cancel  context.CancelFunc
	workers sync.WaitGroup

	frame      *fyne.Container
	main       *fyne.Container
	body       *fyne.Container
	notices    *fyne.Container
	noticeList *list
	accept     *acceptButton // of the challenge among the notices
	traces     traces
	tabs       *navigation
	screen     screen
	match      *matchScreen // nil unless it fills the window
	projector  *projector   // the same

	hasPlayed    bool // a match has been opened since the start
	choice       app.Choice
	auditioning  bool // the outside engine is starting for a new match
	engineSeated bool // the outside engine plays the online matches
	connection   *connection
	homeMode     p2p.Mode // empty unless the internet is on for one match only
	search       *search  // nil unless an opponent is being sought
	challenges   []*app.Challenge
	problem      error
	importNews   *notice

	presence
	seekFilter string // the game whose seeks the lobby shows; empty for all
	attending  *attending
}

func newShell(window fyne.Window, home *app.Home, p platform, network app.NetworkConfig) *shell {
	s := &shell{platform: p, window: window, home: home, choice: home.Settings().Last, problem: home.SettingsProblem}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	applyTheme(home.Settings().Theme)
	if home.Profile() > 1 {
		window.SetTitle(fmt.Sprintf("Rookery (profile %d)", home.Profile()))
	}
	s.body, s.noticeList, s.tabs = container.NewStack(), newList(look.Gap), newNavigation(s.show)
	s.notices, s.accept = look.Readable(s.noticeList.Container), newAcceptButton(s, cardPlaces, s.layOutNotices)
	// Notices go under the screen, so that they move nothing that the player is about to press.
	s.main = container.NewBorder(nil, s.notices, nil, nil, s.body)
	s.frame = s.tabs.around(s.main)
	window.SetContent(container.NewStack(s.frame))
	window.SetCloseIntercept(func() { s.confirmLeaving(window.Close) })
	window.Canvas().SetOnTypedKey(s.typedKey)
	window.Canvas().SetOnTypedRune(s.typedRune)
	s.connect(network)
	s.show(playTab)
	s.reopenLatest()
	return s
}

func (s *shell) close() {
	if network := s.network(); network != nil {
		network.Hurry()
	}
	s.cancel()
	if s.match != nil {
		s.match.close()
	}
	s.closeProjector()
	s.workers.Wait()
}

func applyTheme(choice app.Theme) {
	variants := map[app.Theme]*fyne.ThemeVariant{app.LightTheme: new(theme.VariantLight), app.DarkTheme: new(theme.VariantDark)}
	fyne.CurrentApp().Settings().SetTheme(look.NewTheme(variants[choice]))
}

// background runs work off the widgets' thread, and then what it returns on that thread.
func (s *shell) background(work func() (then func())) {
	s.workers.Go(func() { s.postWhile(s.ctx, work()) })
}

// postWhile is the one place where other goroutines cross to the widgets. It drops what comes after the context's end.
func (s *shell) postWhile(ctx context.Context, f func()) {
	if ctx.Err() == nil {
		s.post(func() {
			if ctx.Err() == nil {
				f()
			}
		})
	}
}

func (s *shell) after(ctx context.Context, wait time.Duration, f func()) *time.Timer {
	return time.AfterFunc(wait, func() { s.postWhile(ctx, f) })
}

// calmly is the least time between two redrawings of a list that others keep changing.
const calmly = 100 * time.Millisecond

// follow calls update now and after each change, but at most once in a gap, until the context ends.
func (s *shell) follow(ctx context.Context, changed func() <-chan struct{}, gap time.Duration, update func()) {
	for ctx.Err() == nil {
		next := changed()
		s.postWhile(ctx, update)
		time.Sleep(gap)
		select {
		case <-next:
		case <-ctx.Done():
		}
	}
}

func (s *shell) fill(content fyne.CanvasObject) {
	// A challenge that still waits when the notices come back into sight appears anew.
	s.traces.record(s.window.Content())
	s.accept.withdraw()
	s.window.Canvas().Unfocus()
	look.Fill(s.window.Content().(*fyne.Container), content)
}

func (s *shell) show(t tab) {
	s.tabs.mark(t)
	s.showScreen([...]func(*shell) screen{playScreen, lobbyScreen, inviteScreen, tourneyScreen, historyScreen, settingsScreen}[t](s))
	s.screen.isTab = true
}

// backBar heads a screen that was opened from one of the tabs.
func (s *shell) backBar(title string, others ...fyne.CanvasObject) fyne.CanvasObject {
	return look.RowAround(1, append([]fyne.CanvasObject{look.IconButton("back", func() { s.show(s.tabs.current) }), look.Heading(title).Lines(1)}, others...)...)
}

func (s *shell) showScreen(next screen) {
	s.window.Canvas().Unfocus()
	s.screen = next
	look.Fill(s.body, next.content)
	s.refresh()
}

func (s *shell) refresh() {
	if s.match != nil {
		s.match.showPanel()
		return
	}
	if s.projector != nil {
		s.projector.refresh()
		return
	}
	if s.screen.refresh != nil {
		s.screen.refresh()
	}
	s.showNotices()
	if s.homeMode != "" && s.search == nil {
		// The search may have ended in a match that is about to be shown.
		s.after(s.ctx, time.Second, s.returnHome)
	}
}

// report shows an error until it is dismissed. The player's own cancelling is not one.
func (s *shell) report(err error) {
	switch {
	case err == nil || errors.Is(err, context.Canceled):
	case s.match != nil:
		s.match.warn(err)
	default:
		s.problem = err
		s.showNotices()
	}
}

func (s *shell) change(change func(*app.Settings)) { s.report(s.home.Change(change)) }

func (s *shell) sound(which sound.Sound) { s.strike(which, sound.Full) }

func (s *shell) strike(which sound.Sound, force sound.Force) {
	if s.home.Settings().Sound && s.projector == nil {
		s.play(which, force)
	}
}
