//go:build lab

package window

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/home"
	"rookery/ui/internal/rig"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/match/field"
	"rookery/ui/window/internal/nav"
)

var manualSize = fyne.NewSize(1200, 750)

// TestManual makes the pictures of the README and the manual.
func TestManual(t *testing.T) {
	h := newHand(t, manualSize)
	fyne.DoAndWait(func() {
		onScreen.home.Settings.ChangeNow(func(s *home.Settings) { s.Name, s.Welcomed = "Ann", true }, func(error) {})
	})
	h.goTo(nav.Settings)
	h.press("Dark")
	h.goTo(nav.Play)
	h.picture("play")
	h.showsLibrary()
	for picture, game := range map[string]string{"tavreli": "tavreli", "floors": "escape", "flick": "flick"} {
		h.showsGame(game, picture)
	}
	h.showsMatch()
	h.showsTournament()
}

func (h *hand) showsLibrary() {
	text := annotatedGame
	for i, moves := range []string{
		"e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 1-0", "d4 Nf6 c4 e6 Nc3 Bb4 1-0", "e4 e6 d4 d5 Nc3 Bb4 1/2-1/2", "d4 d5 c4 c6 0-1",
		"e4 e5 Nf3 Nc6 Bb5 Nf6 1-0", "c4 e5 Nc3 Nf6 0-1", "e4 c6 d4 d5 e5 1/2-1/2", "d4 Nf6 c4 g6 Nc3 d5 0-1",
	} {
		players := []string{"Ann", clubMembers[i]}
		text += fmt.Sprintf("\n[Event \"Club night\"] [Date \"2026.0%d.12\"] [White %q] [Black %q] %s", 9-i, players[i%2],
			players[1-i%2], moves)
	}
	h.goTo(nav.History)
	fyne.DoAndWait(func() {
		onScreen.importer.Import(dialogs.File{Name: "club.pgn", Open: func() (io.ReadCloser, error) {
			return io.NopCloser(strings.NewReader(text)), nil
		}})
	})
	h.sees("9 added")
	h.press("Close")
	h.picture("library")
	h.press("Replay", "Report", "Review")
	h.until("had the review", func() bool { return strings.Contains(h.eyes.words(), "[Learn from Black's mistakes]") })
	h.press("Next mistake")
	h.sees("A blunder.")
	h.touch("the move before", func() fyne.CanvasObject { return h.withIcon("previous") })
	h.sees("Depth ")
	time.Sleep(time.Second) // for the lines to settle
	h.picture("analysis")
	h.leaveBoard()
}

// letsComputerPlay makes some of the person's actions as the computer would.
func (h *hand) letsComputerPlay(game games.Entry, actions int) {
	canAct := func() bool {
		return onScreen.match() != nil && onScreen.mover() != engine.Nobody && !field.InSuspense(onScreen.match().Field)
	}
	for range actions {
		var plies int
		h.until("could act", canAct)
		fyne.DoAndWait(func() {
			m := onScreen.match()
			plies = len(m.Line)
			m.Source.Act(m.Lane, m.Shown, game.Choose(m.Shown.Step.Next, engine.Brief{Side: onScreen.mover(), Level: 4, Seed: 1}))
		})
		h.until("had acted", func() bool { return len(onScreen.match().Line) > plies })
	}
	h.until("could act", canAct)
}

func (h *hand) showsGame(name, picture string) {
	game, _ := games.Find(name)
	fyne.DoAndWait(func() {
		onScreen.choice.Choice = home.Choice{
			Game: name, Opponent: home.VersusComputer, LocalTime: "none", Colour: "white", Level: 3, Time: "3+2",
		}
	})
	h.goTo(nav.Play)
	h.press("Play now")
	if game.Family == games.Flick {
		h.press("Done placing")
		h.sees("Your move")
	}
	h.letsComputerPlay(game, map[games.Family]int{games.Flick: 1, games.Tavreli: 18, games.Ladders: 8}[game.Family])
	h.picture(picture)
	h.resigns()
	h.leaveBoard()
}

func (h *hand) showsMatch() {
	h.guest("host", "standard", "--color", "black", "--time", "10+5", "--name", "Boris", "--player", "bot:4")
	h.guest("host", "flick", "--name", "Carmen")
	h.guest("host", "crazyhouse", "--time", "3+2", "--rated", "--name", "Dmitri")
	h.goTo(nav.Lobby)
	h.until("saw the seats", func() bool { return len(h.eyes.labelled("Take seat")) == 3 })
	h.picture("lobby")
	fyne.DoAndWait(func() {
		for _, p := range onScreen.network().Lobby.Peers() {
			if p.Name == "Boris" {
				onScreen.search.Join(p.Name, onScreen.network().Node.InviteAt(p.Key, p.Seeks[0].Token, nil), nil)
			}
		}
	})
	chess, _ := games.Find("standard")
	h.letsComputerPlay(chess, 13)
	h.picture("match")
	newHand(h.TB, fyne.NewSize(390, 750)).picture("phone")
	newHand(h.TB, manualSize).resigns()
	h.leaveBoard()
}

func (h *hand) showsTournament() {
	h.choose("standard")
	h.goTo(nav.Tourney)
	h.press("Create")
	h.sees("0 players so far")
	controls, err := onScreen.network().Tournaments.Current().Organiser()
	rig.Check(h, err)
	for _, name := range clubMembers[4:12] {
		h.guest("tourney", "join", "--name", name)
	}
	h.sees("8 players so far")
	for _, name := range clubMembers[12:16] {
		rig.Check(h, controls.Enrol(name, 0))
	}
	rig.Check(h, controls.Start())
	for _, g := range onScreen.network().Tournaments.Current().State().Current().Games {
		rig.Check(h, controls.Rule(g.Board, tourney.WhiteWins+tourney.Score(g.Board.Number%3)))
	}
	h.sees("Round 2 of")
	h.sees("Being played")
	h.picture("desk")
	h.press("Projector")
	h.letsPhonesJoin()
	time.Sleep(2 * time.Second) // for boards to open
	h.picture("projector")
}
