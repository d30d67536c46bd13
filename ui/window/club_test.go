package window

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rookery/ui/window/internal/look"

	"fyne.io/fyne/v2"

	"rookery/ui/internal/rig"
	"rookery/ui/window/internal/nav"
)

// founds presses some options, and has the others join in their order.
func (u *user) founds(options []string, players ...*user) {
	u.Helper()
	u.goTo(nav.Tourney)
	u.press(slices.Concat([]string{"Options"}, options, []string{"Create"})...)
	for _, player := range players {
		player.goTo(nav.Lobby)
		player.press("Join")
		player.sees("You have joined")
	}
}

// manages opens the menu of the player at a place in the standings, from 0.
func (u *user) manages(place int, presses ...string) {
	u.Helper()
	u.until("could manage", func() bool { return len(u.labelled("Manage")) > place })
	u.labelled("Manage")[place].OnTapped()
	u.press(presses...)
}

func (u *user) addsPlayer(name, rating string) {
	u.Helper()
	u.press("Organise", "Add a player")
	u.fillsIn("Name", name)
	u.fillsIn("A rating, if you like", rating)
	u.press("Add")
	u.sees(name)
}

func (u *user) ticks(label string) {
	u.Helper()
	checks := all[*look.Check](u)
	check := checks[slices.IndexFunc(checks, func(c *look.Check) bool { return c.Text == label })]
	check.SetChecked(!check.Checked)
}

func TestTheOrganiserApprovesChangesTheDrawEntersResultsAndAddsARound(t *testing.T) {
	users := newDesk(t).room("Organiser", "Ann")
	organiser, ann := users[0], users[1]
	organiser.founds([]string{"+ Atomic"})
	organiser.press("Organise")
	organiser.ticks("I start each round")
	organiser.ticks("I approve each entrant")
	organiser.press("Close")
	organiser.addsPlayer("Wood", "2000")
	organiser.addsPlayer("Oak", "")
	organiser.addsPlayer("Elm", "")
	ann.goTo(nav.Lobby)
	ann.press("Join")
	ann.sees("The organiser has yet to let you in")
	organiser.press("Let in")
	organiser.sees("ready: 1")
	organiser.sees("The draw for round 1")
	organiser.wantUsableEverywhere("the draw")
	organiser.press("Elm", "Oak")
	organiser.sees("1\nWood\nOak")
	organiser.press("Start")
	ann.sees("You play White against Elm on board 2. The game is Chess. Play it over the board")
	organiser.press("Organise", "Announce")
	organiser.fillsIn("Your announcement", "Tea <b>now</b>")
	organiser.press("Send")
	ann.goTo(nav.Play)
	ann.sees("The organiser says\nTea <b>now</b>")
	ann.press("OK")

	organiser.press("Result", "White wins")
	organiser.sees("1–0")
	organiser.labelled("Result")[1].OnTapped()
	organiser.press("Draw")
	organiser.sees("The draw for round 2")
	organiser.manages(3, "Half-point bye")
	organiser.sees("No device · half-point bye")
	organiser.press("Start round 2")
	organiser.sees("Over the board · Atomic")
	organiser.press("Crosstable")
	organiser.sees("bye ½")
	organiser.goTo(nav.Tourney)
	organiser.press("Pause")
	organiser.sees("Paused in round 2 of 3")
	organiser.wantUsableEverywhere("the organiser's page")
}

func TestAnArenaPairsAgainByItselfUntilAPlayerPauses(t *testing.T) {
	users := newDesk(t).room("Organiser", "Ann", "Bob")
	organiser, ann, bob := users[0], users[1], users[2]
	organiser.founds([]string{"Arena"}, ann, bob)
	organiser.press("Start", "Projector")
	organiser.sees("1\nAnn\n–\nBob")
	organiser.sees("29:5")
	ann.moves("e2e4")
	bob.press("Resign", "Resign?")
	bob.sees("Your next game starts by itself")
	organiser.sees("2\nBob\n–\nAnn")
	bob.until("had White", func() bool { return bob.match() != nil && strings.Contains(bob.words(), "Your move") })
	bob.moves("d2d4")
	ann.press("Resign", "Resign?", "Pause")
	organiser.key(fyne.KeyEscape)
	organiser.sees("ready: 1 · away: 1")
	ann.sees("[Ready]")
	organiser.press("Leave", "End it", "Projector")
	organiser.sees("Finished after 2 games")
	organiser.wantUsableEverywhere("the podium")
}

func TestAKnockoutGoesOnAtASpareLaptopAndWithAPlayerOnAnotherDevice(t *testing.T) {
	d := newDesk(t)
	users := d.room("Hub", "Organiser", "Ann", "Bob", "Phone")
	organiser, ann, bob, phone := users[1], users[2], users[3], users[4]
	organiser.founds([]string{"Knockout"}, ann, bob)
	organiser.manages(0, "Make deputy", "Make deputy")
	organiser.press("Start")
	bob.inMatch()
	bob.quit()
	organiser.quit()

	organiser = d.sit(organiser.spareHome(), users[0].network().Node.Addrs()...)
	organiser.sees("Final")
	phone.goTo(nav.Lobby)
	phone.press("View", "I have a place", "Bob")
	organiser.sees("Asks to go on as Bob")
	organiser.press("Let in")
	ann.sees("The organiser has settled this game")
	ann.press("Standings", "Take over")
	organiser.sees("[Take over]")
	ann.press("Ready")
	ann.moves("e2e4")
	phone.press("Resign", "Resign?")
	organiser.sees("Finished after 1 round")
	organiser.press("Bracket")
	organiser.sees("Final\n1\nAnn\n0\nBob")
}

// spareHome has nothing but the user's identity.
func (u *user) spareHome() (dir string) {
	dir = u.TempDir()
	identity, err := os.ReadFile(filepath.Join(u.home.Dir, "identity.json"))
	rig.Check(u, errors.Join(err, os.WriteFile(filepath.Join(dir, "identity.json"), identity, 0o600)))
	return dir
}

func TestAnOrganiserWhoAsksForATournamentBackWaitsUntilAPlayerBringsIt(t *testing.T) {
	d := newDesk(t)
	users := d.room("Ann", "Organiser")
	ann, organiser := users[0], users[1]
	organiser.founds(nil, ann)
	organiser.quit()

	organiser = d.sit(organiser.spareHome())
	addresses := organiser.network().Node.Addrs()
	organiser.attendance.TakeBack()
	organiser.sees("Waiting for the players")
	d.sit(t.TempDir(), slices.Concat(addresses, ann.network().Node.Addrs())...)
	organiser.sees("1 player so far")
	organiser.until("had stopped waiting", func() bool { return organiser.search.Current() == nil })
}
