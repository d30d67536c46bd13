package window

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/home"
	"rookery/ui/window/internal/board"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
)

// room is some named users in one lobby.
func (d *desk) room(names ...string) (users []*user) {
	var hub []string
	for _, name := range names {
		u := d.sit(d.TempDir(), hub...)
		u.change(func(s *home.Settings) { s.Name = name })
		u.network()
		if hub == nil {
			hub = u.network().Node.Addrs()
		}
		users = append(users, u)
	}
	return users
}

func (u *user) inMatch() {
	u.Helper()
	u.until("was in a match", func() bool { return u.match() != nil && u.underWay() && u.match().View.Started() })
}

func (u *user) wantUsableEverywhere(screen string) {
	u.Helper()
	for _, size := range windowSizes {
		u.window.Resize(size)
		u.wantUsable(size, screen)
	}
}

func (u *user) neverSays(text string) {
	u.Helper()
	if strings.Contains(u.words(), text) {
		u.Errorf("the window says %q:\n%s", text, u.words())
	}
}

func TestEveryGameIsWatchedFromTheLobbyAndAHiddenArmyStaysHidden(t *testing.T) {
	users := newDesk(t).room("White", "Black", "Spectator")
	players, spectator := users[:2], users[2]
	for _, entry := range games.All() {
		for side, u := range players {
			u.choice.Set(entry.Name, home.Nearby)
			u.choice.Colour = engine.Side(side).String()
			u.opener.Start(entry.Name, home.Nearby)
		}
		spectator.goTo(nav.Lobby)
		spectator.sees(entry.Title + " · " + players[0].choice.Time + " · casual\nPlayers")
		spectator.press("Watch")
		spectator.sees("Watching · " + entry.Title)
		for side, u := range players {
			u.inMatch()
			u.until("could act", func() bool { return u.mover() != engine.Nobody })
			u.move(entry.Choose(u.match().Shown.Step.Next, engine.Brief{Side: engine.Side(side), Level: 1}))
			if entry.Name == "flick" && side == 0 {
				spectator.sees("Both arrange their armies")
			}
		}
		spectator.until("saw both act", func() bool { return len(spectator.match().Line) > 2 })
		spectator.neverSays("[Resign]")
		if err := players[0].do(lockstep.Resign{}); err != nil {
			t.Fatal(err)
		}
		spectator.sees("Black wins by resignation")
		spectator.press("Back")
		for _, u := range players {
			u.press("New game", "Quit")
		}
	}
}

func TestTheLoserAsksChangesTheRulesAndTheRatingsFollow(t *testing.T) {
	users := newDesk(t).room("Ann", "Bob", "Cy")
	ann, bob, cy := users[0], users[1], users[2]
	for _, u := range users[:2] {
		u.goTo(nav.Lobby)
		u.press("Options", "Rated, no takebacks", "Find an opponent")
	}
	ann.press("Resign", "Resign?")
	ann.sees("Rating 1258? (-242). Your score: 0–1.")
	ann.wantUsableEverywhere("the result")
	ann.press("New game", "Let me choose")
	bob.sees("Your opponent asks to choose")
	bob.press("New game", "Let them choose")
	ann.until("could choose", func() bool { return !strings.Contains(ann.words(), "asked to choose") })
	ann.press("New game", "Change the rules", "Atomic", "Propose")
	bob.sees("Changed rules: Atomic · 3+2 · rated")
	bob.neverSays("[Accept]")
	bob.press("See the rules", "Accept")
	ann.inMatch()
	ann.sees("Ann\n1500?")
	bob.press("Resign", "Resign?")
	bob.sees("Your score: 1–1.")
	bob.press("New game", "New opponent")
	bob.sees("Looking for an opponent: Atomic")
	ann.sees("No rematch: your opponent has left")

	cy.goTo(nav.Lobby)
	cy.press("Ratings")
	cy.sees("[Atomic]")
	cy.press("Chess")
	cy.sees("1. Bob\n1742? ± 397 · 1 game\n2. Ann")
	cy.press("Graph")
	cy.sees("1750")
	cy.wantUsableEverywhere("the ratings")
}

func TestAPlayersOwnRatingSaysThatItCountsAPrivateMatch(t *testing.T) {
	d := newDesk(t)
	host, guest := d.sit(t.TempDir()), d.sit(t.TempDir())
	host.choice.Rated = true
	host.starts("Invite")
	host.until("had an invite", func() bool { return host.search.Current() != nil && host.search.Current().Invite != "" })
	guest.goTo(nav.Invite)
	all[*look.Input](guest)[0].OnSubmitted(host.search.Current().Invite)
	guest.press("Accept")
	host.until("could resign", func() bool { return host.match() != nil && host.match().View.Started() })
	if err := host.table().Do(engine.Side(slices.Index(host.match().View.Here[:], true)), lockstep.Resign{}); err != nil {
		t.Fatal(err)
	}
	host.sees("Rating 1")
	host.stage.LeaveNow(nav.Lobby)
	host.sees("[Ratings]")
	host.press("Ratings")
	host.sees("This counts 1 private game")
	host.neverSays("1. ")
}

func TestTheLobbyFiltersSeeksChatsMutesBlocksAndSaysWhoIsAway(t *testing.T) {
	users := newDesk(t).room("Ann", "Bob", "Cy")
	ann, bob, cy := users[0], users[1], users[2]
	bob.opener.Start("horde", home.Nearby)
	cy.opener.Start("atomic", home.Nearby)
	ann.goTo(nav.Lobby)
	ann.sees("Atomic · 3+2")
	ann.press("Horde")
	ann.sees("Horde · 3+2")
	ann.neverSays("Atomic · 3+2")
	test.Tap(all[*look.Check](bob)[0])
	ann.sees("Bob\nAway")

	bob.window.Resize(fyne.NewSize(360, 640))
	bob.press("Chat")
	all[*look.Input](bob)[0].OnSubmitted("**hello**")
	ann.sees("Bob: **hello**")
	ann.press("More")
	ann.sees(bob.label())
	ann.press("Mute")
	ann.neverSays("hello")
	ann.press("More", "Block")
	ann.sees("Away, blocked")
	ann.neverSays("Horde · 3+2")
	ann.goTo(nav.Settings)
	ann.press("Change", "Unblock")
	ann.sees(bob.label() + "\nMuted")
	all[*look.Input](ann)[1].OnSubmitted("Cellar")
	ann.sees("in the room Cellar")
	cy.until("lost Ann", func() bool { return len(cy.network().Lobby.Peers()) == 1 })
}

func TestAnEveningsTournamentWithARestartARulingAndTheProjector(t *testing.T) {
	d := newDesk(t)
	users := d.room("Organiser", "Ann", "Bob", "Cy")
	organiser, ann, bob, cy := users[0], users[1], users[2], users[3]
	organiser.goTo(nav.Tourney)
	organiser.press("Options", "Round robin", "Create")
	for _, u := range users[1:] {
		u.goTo(nav.Lobby)
		u.press("Join")
		u.sees("You have joined")
	}
	organiser.sees("3 players so far")
	organiser.press("Start", "Projector")
	ann.sees("You have a bye")
	bob.moves("f2f3")
	organiser.until("showed the move", func() bool {
		boards := all[*board.Board](organiser)
		return len(boards) == 1 && hasPieceOn(boards[0], chess.SquareAt(5, 2))
	})
	organiser.wantUsableEverywhere("the projector")
	ann.wantUsableEverywhere("the tournament")

	cy.quit()
	cy = d.sit(cy.home.Dir, organiser.network().Node.Addrs()...)
	cy.moves("e7e5")
	bob.moves("g2g4")
	cy.moves("d8h4")
	organiser.sees("Round 2 of 3")
	organiser.key(fyne.KeyEscape)

	// Ann has been ready since her bye, but the game waits for Cy.
	ann.sees("You play Black against Cy")
	cy.press("Next round")
	ann.inMatch()
	organiser.press("Rule", "Draw")
	ann.sees("The organiser has settled this game")
	ann.press("Standings")
	ann.goTo(nav.Play)
	ann.press("Ready")
	bob.press("Next round")
	bob.press("Resign", "Resign?")
	bob.sees("wins by resignation")
	organiser.sees("Finished after 3 rounds")
	organiser.wantUsableEverywhere("the standings")
	for _, u := range []*user{ann, bob, cy} {
		u.press("Standings")
		u.sees("Finished after 3 rounds")
		u.sees("1. Ann\nSonneborn-Berger 0.75 · 1 win\n1½\n1. Cy")
	}
	bob.press("New tournament", "Open", "Replay")
	bob.sees("White wins by resignation")
}

func TestAnIdentityMovesThroughTheClipboard(t *testing.T) {
	users := newDesk(t).room("Laptop", "Phone")
	laptop, phone := users[0], users[1]
	phone.goTo(nav.Settings)
	fyne.CurrentApp().Clipboard().SetContent("hello")
	phone.press("Restore", "Paste")
	phone.sees("is not the backup of an identity")
	laptop.goTo(nav.Settings)
	laptop.press("Back up", "Copy")
	phone.press("Restore", "Paste", "Change it")
	phone.sees("open it again")
	phone.quit()
	if phone.desk.sit(phone.home.Dir).label() != laptop.label() {
		t.Error("the identity has not moved")
	}
}

func TestADrawnRoundCountsDownOnEveryScreenAndTheOrganiserCanHaveAGamePlayedAgain(t *testing.T) {
	users := newDesk(t).room("Organiser", "Ann", "Bob", "Cy", "Di")
	organiser := users[0]
	organiser.goTo(nav.Tourney)
	organiser.press("Create")
	for _, u := range users[1:] {
		u.goTo(nav.Lobby)
		u.press("Join")
		u.sees("You have joined")
	}
	organiser.sees("4 players so far")
	organiser.press("Start")
	organiser.sees("Round 1 of 3")
	var first [2]*user
	for _, u := range users[1:] {
		u.inMatch()
		if side := organiser.attendance.Tournament().State().Current().Games[0].SideOf(u.home.Key()); side != engine.Nobody {
			first[side] = u
		}
	}
	white, black := first[engine.White], first[engine.Black]
	white.sees("Move within 4:5")
	white.moves("e2e4")
	black.moves("e7e5")
	black.press("Resign", "Resign?")
	organiser.sees("1–0")
	black.press("Review")
	organiser.press("Rule", "Play it again")

	reminder := regexp.MustCompile(`Round 1 of 3: be ready in 4:\d\d`)
	white.sees("White wins by resignation")
	white.sees("be ready in 4:5")
	for _, u := range first {
		u.until("was reminded", func() bool { return reminder.MatchString(u.words()) })
		earlier := reminder.FindString(u.words())
		u.until("counted down from "+earlier, func() bool {
			now := reminder.FindString(u.words())
			return now != "" && now < earlier
		})
		u.wantUsableEverywhere("a reminder")
	}
	white.stage.LeaveNow(nav.Play)
	for tab := range nav.Tab(len(tabTitles)) {
		white.goTo(tab)
		white.sees("be ready in")
	}
	white.press("Ready")
	black.press("Ready")
	white.moves("d2d4")
	black.wantScore("d4")
}
