package window

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/engine/ladders"
	"rookery/ui/internal/home"
	"rookery/ui/internal/learn"
	"rookery/ui/window/internal/nav"
)

// These tests ask what a newcomer can tell from the screen: what just happened, what threatens, and how to win.

const fiveFloors = " ladders=-2c2,-2g7,-1b5,-1g5,0b4,0b5,+1b4,+1g4,+2g2,+2c7 "

// onFloor gives the words on the large floor, and how many patches of it are tinted red.
func (u *user) onFloor() (words []string, reds int) {
	for _, o := range test.WidgetRenderer(u.floors().Large).Objects() {
		switch part := o.(type) {
		case *canvas.Text:
			words = append(words, part.Text)
		case *canvas.Rectangle:
			if r, g, _, a := part.FillColor.RGBA(); a > 0 && r > 5*g {
				reds++
			}
		}
	}
	return words, reds
}

func TestBlackFirstSeesItsArmyAndItsRouteWhereverWhiteHasGone(t *testing.T) {
	u := newDesk(t).sit(t.TempDir())
	u.choice.Choice = home.Choice{
		Game: "siege", Opponent: home.OnThisDevice, LocalTime: "none", Colour: "white", Options: engine.Options{"layout": "7"},
	}
	u.press("Play now")
	u.sees("Keep on +2")
	plays := floorsOf(u.match().Shown).Plays()
	u.perform(plays[slices.IndexFunc(plays, func(a ladders.Play) bool { return a.Exit != ladders.NoSquare })])
	u.sees("climbs")
	u.sees("Keep on -2")
	u.wantFloor(ladders.Ground)
	if words, _ := u.onFloor(); !slices.Contains(words, "Climb to the keep, and hold it") || !slices.Contains(words, "Floor -2") {
		t.Errorf("the board says %q", words)
	}
	u.click("e8")
	if u.floors().Briefing() {
		t.Error("the route stays after a press")
	}
}

func TestTheViewFollowsTheOpponentAndShowsTheWayBack(t *testing.T) {
	white, black := newDesk(t).pair()
	white.choice.Game, white.choice.Opponent, white.choice.Colour = "hunt", home.Nearby, "white"
	white.choice.Position = "0:4k3/1p6/8/8/8/8/7P/4K3 w" + fiveFloors
	white.press("Play now")
	black.goTo(nav.Lobby)
	black.press("Take seat")
	white.moves("h2h3")
	black.moves("b7b5c6")
	white.sees("Black's pawn climbs down to floor -1.")
	white.wantFloor(ladders.Ground - 1)
	if words, _ := white.onFloor(); !slices.Contains(words, "-1") {
		t.Errorf("the floor is labelled %q", words)
	}
	white.press("Back to 0")
	white.wantFloor(ladders.Ground)
	white.sees("[Command]")
}

func TestAnEnemyLasersReachShowsUnderThePointer(t *testing.T) {
	u := sitAtLadders(t, "hunt", "0:n3k3/8/8/8/8/8/7P/4K3 w"+fiveFloors+"lasers=0a8:rail:1", home.OnThisDevice)
	_, before := u.onFloor()
	u.hover(0, 7)
	u.sees("Black knight: rail laser, 1 shot. It fires")
	if _, reds := u.onFloor(); reds-before != 7 {
		t.Errorf("%d squares are marked", reds-before)
	}
}

func TestALossInOneIsToldInWords(t *testing.T) {
	for game, c := range map[string]struct{ position, want string }{
		"escape": {
			"0:4K3/8/8/8/8/8/8/8 -2:8/3k4/8/8/8/8/8/8 w" + fiveFloors + "open=-2,0 goals=+2e2,-2e7", "one step from his gate",
		},
		"hunt":     {"0:4k3/8/8/8/8/4n3/8/4K3 w" + fiveFloors + "lasers=0e3:rail:1 kings=1,3", "threatens to kill your king"},
		"classic5": {"r3k3/8/8/8/8/8/5PPP/6K1 w", "Black threatens checkmate"},
	} {
		sitAtLadders(t, game, c.position, home.VersusComputer).sees(c.want)
	}
}

func TestAFinishedBoardOfClassicShowsItsResult(t *testing.T) {
	u := sitAtLadders(t, "classic5", "7k/5ppp/8/8/8/8/5PPP/R6K w", home.OnThisDevice)
	u.click("a1a8")
	u.sees("White wins by checkmate on board 0")
	u.tapFloor(ladders.Ground)
	if words, _ := u.onFloor(); !slices.Contains(words, "1–0") {
		t.Errorf("the board says %q", words)
	}
}

func TestBothSetupsAreOfferedAndAShuffleIsUndone(t *testing.T) {
	u := alone(t)
	u.press("Flick chess", "This device", "Open", "Start", "Shuffle")
	u.sees("White arranges: Fortress")
	u.press("Undo")
	u.sees("White arranges: Classic")
}

func TestALessonsTaskStaysInSightWhileAPieceIsSelected(t *testing.T) {
	for _, name := range []string{"flick", "tavreli", "escape"} {
		game, _ := games.Find(name)
		lesson := learn.Lessons(name)[0]
		attempt, _ := lesson.Begin(game)
		u := alone(t)
		u.window.Resize(windowSizes[0])
		u.press(game.Title, "Learn", "1. "+lesson.Title)
		_, action := attempt.Hint()
		if name == "flick" {
			u.key(fyne.KeyN)
		} else {
			u.click(strings.TrimLeft(string(action), "0")[:2])
		}
		u.sees(attempt.Task())
	}
}
