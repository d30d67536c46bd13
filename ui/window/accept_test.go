package window

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/window/internal/guard"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
)

func atEverySize(t *testing.T, test func(*desk, fyne.Size)) {
	t.Helper()
	for _, size := range []fyne.Size{
		{Width: 360, Height: 640}, {Width: 640, Height: 360}, {Width: 1100, Height: 740}, {Width: 1920, Height: 1080},
	} {
		t.Run(fmt.Sprintf("%vx%v", size.Width, size.Height), func(t *testing.T) { test(newDesk(t), size) })
	}
}

// pressable gives the places of the buttons, but for those that are scrolled out of sight under the notices.
func (u *user) pressable() map[*look.Button]look.Region {
	places := map[*look.Button]look.Region{}
	for _, button := range all[*look.Button](u) {
		places[button] = u.place(button)
	}
	if u.match() == nil {
		walk(u.pages.body, fyne.Position{}, func(o fyne.CanvasObject, _ fyne.Position) {
			if button, ok := o.(*look.Button); ok {
				places[button] = places[button].Within(u.place(u.pages.body))
			}
		})
	}
	return places
}

// wantAcceptClear has something bring up words. Accept must come with them, and cover no button that was showing
// before, nor any text.
func (u *user) wantAcceptClear(words string, cause func()) {
	u.Helper()
	presses := u.stage.env.Presses
	// A person takes longer between steps than a test.
	*presses = guard.Presses{Window: presses.Window, Thread: presses.Thread}
	before, labels := u.pressable(), map[*look.Button]string{}
	for button := range before {
		labels[button] = button.Text
	}
	cause()
	u.sees(words)
	buttons := all[*look.Button](u)
	i := slices.IndexFunc(buttons, func(b *look.Button) bool { return b.Text == "Accept" })
	if i < 0 {
		u.Fatalf("%q came without Accept", words)
	}
	accept := u.place(buttons[i])
	for button, place := range before {
		if accept.Overlaps(place) {
			u.Errorf("%s: Accept at %+v is where %q was, at %+v", words, accept, labels[button], place)
		}
	}
	for button, place := range u.pressable() {
		if button != buttons[i] && accept.Overlaps(place) {
			u.Errorf("%s: Accept covers %q", words, button.Text)
		}
	}
	if m := u.match(); m != nil &&
		(accept.Overlaps(u.place(u.panel().title)) || accept.Overlaps(u.place(u.panel().detail)) ||
			accept.Within(u.place(m.Frame.Panel.Box)) != accept) {
		u.Errorf("%s: Accept at %+v covers the words, or leaves the panel", words, accept)
	}
	u.wantUsable(u.window.Canvas().Size(), words)
}

func (u *user) sendsChallenge(other *user) {
	u.Helper()
	key := other.home.Key()
	u.until("saw the other", func() bool {
		return slices.ContainsFunc(u.network().Lobby.Peers(), func(p p2p.Peer) bool { return p.Key == key })
	})
	conditions, err := u.choice.Conditions()
	if err != nil {
		u.Fatal(err)
	}
	u.search.Challenge("them", key, conditions)
}

func (u *user) proposes(kind lockstep.OfferKind) {
	u.Helper()
	if err := u.do(lockstep.Propose{Lane: u.match().Lane, Kind: kind}); err != nil {
		u.Fatalf("no %v could be offered: %v", kind, err)
	}
}

func TestAcceptTakesNoButtonsPlaceInThePanel(t *testing.T) {
	atEverySize(t, func(d *desk, size fyne.Size) {
		users := d.room("Ann", "Bob", "Cy", "Di")
		ann, bob, cy, di := users[0], users[1], users[2], users[3]
		ann.starts("Nearby", "White")
		bob.goTo(nav.Lobby)
		bob.press("Take seat")
		ann.window.Resize(size)
		ann.moves("e2e4")
		bob.moves("e7e5")
		ann.wantScore("e4 e5")
		ann.wantAcceptClear("offers a draw", func() { bob.proposes(lockstep.DrawOffer) })
		bob.proposes(lockstep.TakebackOffer)
		ann.until("had both offers", func() bool { return len(ann.match().Head().Offers) == 2 })
		next := "offers a takeback"
		if strings.Contains(ann.words(), next) {
			next = "offers a draw"
		}
		ann.wantAcceptClear(next, func() { ann.press("Decline") })
		ann.press("Decline", "Resign", "Resign?")
		ann.sees("[Rematch]")
		ann.wantAcceptClear("Cy challenges", func() { cy.sendsChallenge(ann) })
		di.sendsChallenge(ann)
		ann.until("had both challenges", func() bool { return len(ann.challenges.Waiting) == 2 })
		ann.wantAcceptClear("Di challenges", cy.search.Cancel)
		ann.press("Decline")
		ann.sees("[Rematch]")
		ann.press("Review")
		ann.awaitsBoard()
		ann.wantAcceptClear("Rematch?", func() { bob.press("Rematch") })
		ann.press("New game", "New opponent")
		ann.goTo(nav.History)
		ann.press("Replay")
		ann.sees("[Cancel]")
		ann.wantAcceptClear("Cy challenges", func() { cy.sendsChallenge(ann) })
		ann.press("Accept")
		cy.inMatch()
	})
}

func TestAcceptKeepsClearOfLadderChessTools(t *testing.T) {
	atEverySize(t, func(d *desk, size fyne.Size) {
		white, black := d.seatedAt("flag", arsenal)
		white.window.Resize(size)
		white.click("a2a3")
		black.wantScore("0a2:0a3")
		black.click("a7a6")
		white.wantScore("0a2:0a3 0a7:0a6")
		white.wantAcceptClear("offers a draw", func() { black.proposes(lockstep.DrawOffer) })
		white.press("Accept")
		black.sees("Draw by agreement")
	})
}

func TestAcceptTakesNoButtonsPlaceInTheNotices(t *testing.T) {
	atEverySize(t, func(d *desk, size fyne.Size) {
		users := d.room("Ann", "Cy", "Di")
		ann, cy, di := users[0], users[1], users[2]
		ann.window.Resize(size)
		ann.opener.Start("horde", home.Nearby)
		ann.goTo(nav.Play)
		ann.sees("[Cancel]")
		ann.wantAcceptClear("Cy challenges", func() { cy.sendsChallenge(ann) })
		di.sendsChallenge(ann)
		ann.until("had both challenges", func() bool { return len(ann.challenges.Waiting) == 2 })
		ann.wantAcceptClear("Di challenges", cy.search.Cancel)
		ann.press("Accept")
		di.inMatch()
	})
}

func TestAcceptWaitsWhenItsCardHasJustCoveredAPageOfButtons(t *testing.T) {
	users := newDesk(t).room("Ann", "Cy")
	ann, cy := users[0], users[1]
	ann.window.Resize(windowSizes[0])
	ann.pages.Open(nav.Page{Content: look.NewButton("Everywhere", func() {})})
	start := time.Now()
	cy.sendsChallenge(ann)
	ann.sees("challenges you")
	ann.neverSays("[Accept]")
	ann.press("Accept")
	if waited := time.Since(start); waited < time.Second {
		t.Errorf("Accept came after %v", waited)
	}
	cy.inMatch()
}

func TestAcceptIgnoresAPressForAMoment(t *testing.T) {
	white, black := newDesk(t).seated()
	white.moves("e2e4")
	black.moves("e7e5")
	white.wantScore("e4 e5")
	white.stage.env.Presses.DoubleClick = time.Hour
	black.proposes(lockstep.DrawOffer)
	white.press("Accept")
	if !white.underWay() {
		t.Fatal("the press was taken")
	}
	white.stage.env.Presses.DoubleClick = 0
	white.press("Accept")
	black.sees("Draw by agreement")
}

func TestAClaimOrAnAbortThatHasJustAppearedIgnoresAPress(t *testing.T) {
	for label, change := range map[string]func(*lockstep.View){
		"Claim":      func(v *lockstep.View) { v.Lanes[0].CanClaimWin = true },
		"Abort":      func(v *lockstep.View) { v.CanAbort = true },
		"Claim draw": nil,
	} {
		t.Run(label, func(t *testing.T) {
			white, black := newDesk(t).seated()
			for range 2 {
				white.moves("g1f3")
				black.moves("g8f6")
				white.moves("f3g1")
				black.moves("f6g8")
				if change != nil {
					break
				}
			}
			white.until("could move", func() bool { return white.mover() != engine.Nobody })
			staged := white.restage(white.match().View)
			white.stage.env.Presses.DoubleClick = time.Hour
			if change != nil {
				staged.give(nil, change)
			}
			white.press(label)
			if staged.asked > 0 {
				t.Fatal("the press was taken")
			}
			white.stage.env.Presses.DoubleClick = 0
			white.press(label)
			if staged.asked == 0 {
				t.Error("a later press was ignored too")
			}
		})
	}
}

func TestAcceptAmongChangedRulesIsNotWhereTheyWereAskedFor(t *testing.T) {
	atEverySize(t, func(d *desk, size fyne.Size) {
		white, black := d.seated()
		white.moves("e2e4")
		black.moves("e7e5")
		white.window.Resize(size)
		white.press("Resign", "Resign?")
		black.press("New game", "Change the rules", "Atomic", "Propose")
		white.sees("[See the rules]")
		row := white.place(white.panel().row)
		white.press("See the rules")
		accept := all[*look.Button](white)[0]
		at := fyne.CurrentApp().Driver().AbsolutePositionForObject(accept)
		if place := (look.Rect(at.X, at.Y, accept.Size().Width, accept.Size().Height)); accept.Text != "Accept" ||
			place.Overlaps(row) {
			d.Errorf("%q is at %+v, and the panel's buttons at %+v", accept.Text, place, row)
		}
	})
}
