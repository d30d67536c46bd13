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
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

func atEverySize(t *testing.T, test func(*desk, fyne.Size)) {
	t.Helper()
	for _, size := range []fyne.Size{{Width: 360, Height: 640}, {Width: 640, Height: 360}, {Width: 1100, Height: 740}, {Width: 1920, Height: 1080}} {
		t.Run(fmt.Sprintf("%vx%v", size.Width, size.Height), func(t *testing.T) { test(newDesk(t), size) })
	}
}

// pressable gives the places of the buttons, but for those that are scrolled out of sight under the notices.
func (u *user) pressable() map[*look.Button]region {
	places := map[*look.Button]region{}
	for _, button := range all[*look.Button](u) {
		places[button] = u.place(button)
	}
	if u.match == nil {
		walk(u.body, fyne.Position{}, func(o fyne.CanvasObject, _ fyne.Position) {
			if button, ok := o.(*look.Button); ok {
				places[button] = places[button].within(u.place(u.body))
			}
		})
	}
	return places
}

// wantAcceptClear has something bring up words. Accept must come with them, and cover no button that was showing before, nor any text.
func (u *user) wantAcceptClear(words string, cause func()) {
	u.Helper()
	u.traces = nil // a person takes longer between steps than a test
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
		if accept.overlaps(place) {
			u.Errorf("%s: Accept at %+v is where %q was, at %+v", words, accept, labels[button], place)
		}
	}
	for button, place := range u.pressable() {
		if button != buttons[i] && accept.overlaps(place) {
			u.Errorf("%s: Accept covers %q", words, button.Text)
		}
	}
	if m := u.match; m != nil && (accept.overlaps(u.place(m.panel.title)) || accept.overlaps(u.place(m.panel.detail)) || accept.within(u.place(m.panel.box)) != accept) {
		u.Errorf("%s: Accept at %+v covers the words, or leaves the panel", words, accept)
	}
	u.wantUsable(u.window.Canvas().Size(), words)
}

func (u *user) sendsChallenge(other *user) {
	u.Helper()
	key := other.home.Key()
	u.until("saw the other", func() bool {
		return slices.ContainsFunc(u.network().Peers(), func(p p2p.Peer) bool { return p.Key == key })
	})
	conditions, err := u.choice.Conditions()
	if err != nil {
		u.Fatal(err)
	}
	u.challenge("them", key, conditions)
}

func (u *user) proposes(kind lockstep.OfferKind) {
	u.Helper()
	if !u.match.do(lockstep.Propose{Lane: u.match.lane, Kind: kind}) {
		u.Fatalf("no %v could be offered:\n%s", kind, u.words())
	}
}

func TestAcceptTakesNoButtonsPlaceInThePanel(t *testing.T) {
	atEverySize(t, func(d *desk, size fyne.Size) {
		users := d.room("Ann", "Bob", "Cy", "Di")
		ann, bob, cy, di := users[0], users[1], users[2], users[3]
		ann.press("Options", "White", "Nearby")
		bob.goTo(lobbyTab)
		bob.press("Take seat")
		ann.window.Resize(size)
		ann.moves("e2e4")
		bob.moves("e7e5")
		ann.wantScore("e4 e5")
		ann.wantAcceptClear("offers a draw", func() { bob.proposes(lockstep.DrawOffer) })
		bob.proposes(lockstep.TakebackOffer)
		ann.until("had both offers", func() bool { return len(ann.match.head().Offers) == 2 })
		next := "offers a takeback"
		if strings.Contains(ann.words(), next) {
			next = "offers a draw"
		}
		ann.wantAcceptClear(next, func() { ann.press("Decline") })
		ann.press("Decline", "Resign", "Resign?")
		ann.sees("[Ask to choose]")
		ann.wantAcceptClear("Cy #", func() { cy.sendsChallenge(ann) })
		di.sendsChallenge(ann)
		ann.until("had both challenges", func() bool { return len(ann.challenges) == 2 })
		ann.wantAcceptClear("Di #", cy.cancelSearch)
		ann.press("Decline")
		ann.sees("[Ask to choose]")
		ann.wantAcceptClear("Rematch?", func() { bob.press("Rematch") })
		ann.press("New game", "New opponent")
		ann.goTo(historyTab)
		ann.press("Replay")
		ann.sees("[Cancel]")
		ann.wantAcceptClear("Cy #", func() { cy.sendsChallenge(ann) })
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
		ann.start("horde", app.Nearby)
		ann.goTo(playTab)
		ann.sees("[Cancel]")
		ann.wantAcceptClear("Cy #", func() { cy.sendsChallenge(ann) })
		di.sendsChallenge(ann)
		ann.until("had both challenges", func() bool { return len(ann.challenges) == 2 })
		ann.wantAcceptClear("Di #", cy.cancelSearch)
		ann.press("Accept")
		di.inMatch()
	})
}

func TestAcceptWaitsWhenItsCardHasJustCoveredAPageOfButtons(t *testing.T) {
	users := newDesk(t).room("Ann", "Cy")
	ann, cy := users[0], users[1]
	ann.window.Resize(windowSizes[0])
	ann.showScreen(screen{content: look.NewButton("Everywhere", func() {})})
	start := time.Now()
	cy.sendsChallenge(ann)
	ann.sees("challenges you")
	ann.neverSays("[Accept]")
	ann.press("Accept")
	if waited := time.Since(start); waited < traceLasts {
		t.Errorf("Accept came after %v", waited)
	}
	cy.inMatch()
}

func TestAcceptIgnoresAPressForAMoment(t *testing.T) {
	white, black := newDesk(t).seated()
	white.moves("e2e4")
	black.moves("e7e5")
	white.wantScore("e4 e5")
	white.doubleClick = time.Hour
	black.proposes(lockstep.DrawOffer)
	white.press("Accept")
	if !white.match.underWay() {
		t.Fatal("the press was taken")
	}
	white.match.panel.accept.guard = guard{}
	white.press("Accept")
	black.sees("Draw by agreement")
}

func TestAClaimOrAnAbortThatHasJustAppearedIgnoresAPress(t *testing.T) {
	for label, change := range map[string]func(*matchScreen){
		"Claim": func(m *matchScreen) {
			m.view.Lanes = slices.Clone(m.view.Lanes)
			m.view.Lanes[0].CanClaimWin = true
		},
		"Abort":      func(m *matchScreen) { m.view.CanAbort = true },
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
			m := white.match
			m.stop()
			m.panel.platform.doubleClick = time.Hour
			for m.catchUp(); m.mover() == engine.Nobody; m.catchUp() {
				time.Sleep(time.Millisecond)
			}
			if change != nil {
				change(m)
			}
			m.showPanel()
			// Whatever comes of a press that is taken, it disarms the panel.
			m.armed = "Resign"
			white.press(label)
			if m.armed == "" {
				t.Fatal("the press was taken")
			}
			m.panel.appeared = guard{}
			white.press(label)
			if m.armed != "" {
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
		row := white.place(white.match.panel.row)
		white.press("See the rules")
		accept := all[*look.Button](white)[0]
		at := fyne.CurrentApp().Driver().AbsolutePositionForObject(accept)
		if place := (region{at.X, at.Y, accept.Size().Width, accept.Size().Height}); accept.Text != "Accept" || place.overlaps(row) {
			d.Errorf("%q is at %+v, and the panel's buttons at %+v", accept.Text, place, row)
		}
	})
}
