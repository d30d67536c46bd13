package window

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/mobile"

	"rookery/engine/games"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
)

// hits sends a key where the drivers do: to the control with the focus, or else to the window.
func (u *user) hits(name fyne.KeyName) {
	if focused := u.window.Canvas().Focused(); focused != nil {
		focused.TypedKey(&fyne.KeyEvent{Name: name})
	} else {
		u.key(name)
	}
}

func (u *user) types(r rune) {
	if focused := u.window.Canvas().Focused(); focused != nil {
		focused.TypedRune(r)
	} else {
		u.window.Canvas().OnTypedRune()(r)
	}
}

func (u *user) tabsTo(label string) {
	u.Helper()
	u.sees("[" + label + "]")
	for range len(all[*look.Button](u)) + len(all[*look.Input](u)) {
		u.window.Canvas().FocusNext()
		if b, ok := u.window.Canvas().Focused().(*look.Button); ok && b.Label() == label {
			return
		}
	}
	u.Fatalf("Tab never reaches %q", label)
}

func TestTabBringsEveryButtonOfEveryScreenIntoSight(t *testing.T) {
	u, size := alone(t), windowSizes[0]
	u.window.Resize(size)
	for number, title := range tabTitles {
		u.window.Canvas().Unfocus()
		u.types(rune('1' + number))
		if u.pages.tabs.current != nav.Tab(number) {
			t.Fatalf("%d does not lead to %s", number+1, title)
		}
		if nav.Tab(number) == nav.Play {
			u.sees(games.All()[len(games.All())-1].Title)
		}
		missed := slices.DeleteFunc(all[*look.Button](u), func(b *look.Button) bool { return b.Disabled() })
		for range 2 * len(missed) {
			u.window.Canvas().FocusNext()
			focused := u.window.Canvas().Focused().(fyne.CanvasObject)
			if r := u.place(focused); r.Y < 0 || r.Y+r.Height > size.Height {
				t.Fatalf("%s: the focus is out of sight, at %+v", title, r)
			}
			missed = slices.DeleteFunc(missed, func(b *look.Button) bool { return b == focused })
		}
		if len(missed) > 0 {
			t.Errorf("%s: Tab misses %q", title, missed[0].Text)
		}
	}
}

func TestAMatchIsStartedPlayedAndLeftByKeyboardAlone(t *testing.T) {
	u := alone(t)
	u.choice.LocalTime = "5+0"
	for _, label := range []string{"Chess", "This device", "Start"} {
		u.tabsTo(label)
		u.hits(fyne.KeyReturn)
	}
	u.inMatch()
	u.enters("e4")
	u.enters("e5")
	u.tabsTo("Resign")
	u.hits(fyne.KeyLeft)
	if u.match().Index() != 1 {
		t.Errorf("a button keeps the arrow keys: ply %d is shown", u.match().Index())
	}
	u.hits(fyne.KeyBackspace)
	u.tabsTo("Stay")
	u.hits(fyne.KeyEscape)
	if u.match() == nil || u.window.Canvas().Overlays().Top() != nil {
		t.Fatal("Esc does not close the question, and only that")
	}
	u.hits(fyne.KeyBackspace)
	u.tabsTo("Leave")
	u.hits(fyne.KeySpace)
	u.sees("[Resume]")
}

func TestAPhonesBackKeyClosesOneThingAtATime(t *testing.T) {
	u := alone(t)
	u.window.Resize(windowSizes[0])
	u.starts("This device")
	u.match().Frame.OpenSheet(true)
	u.types('?')
	for _, holds := range []func() bool{
		func() bool { return u.window.Canvas().Overlays().Top() == nil && u.match().Frame.SheetOpen() },
		func() bool { return u.match() != nil && !u.match().Frame.SheetOpen() },
		func() bool { return u.match() == nil },
	} {
		u.hits(mobile.KeyBack)
		if !holds() {
			t.Fatalf("the window says:\n%s", u.words())
		}
	}
	u.goTo(nav.History)
	u.press("Ratings")
	keys := keyboard{u.window.Canvas(), u.stage}
	if !keys.goBack() || u.pages.tabs.current != nav.History || !u.pages.isTab ||
		!keys.goBack() || u.pages.tabs.current != nav.Play || keys.goBack() {
		t.Errorf("the way back ends at:\n%s", u.words())
	}
}
