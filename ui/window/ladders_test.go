package window

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/games"
	"rookery/engine/ladders"
	"rookery/lockstep"
	"rookery/ui/internal/home"
	"rookery/ui/internal/nextgame"
	"rookery/ui/window/internal/ladderboard"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/sound"
)

// In this position White has every weapon, and lives for every summons.
const arsenal = "+2:6b1/8/8/8/8/8/8/8 +1:2r1b3/8/8/8/8/8/8/8 0:rnb1kb1r/pppp1ppp/2n5/4pq2/3N4/2B2B2/PPPPPPPP/R2QK2R -1:8/8/8/8/8/8/4P3/8 w KQkq - 0 9" +
	" ladders=-2c2,-2g7,-1b5,-1g5,0b4,0b5,+1b4,+1g4,+2g2,+2c7 open=0 goals=+2g7,-2g2 mystery=0h3" +
	" bank=3,0 strikes=1,0 lasers=0d4:star:2,0f3:prism:3,0d1:rail:1 calls=0d4:1 used=0c3:0b4:+1b4"

func sitAtLadders(t *testing.T, game, position string, opponent home.Opponent) *user {
	t.Helper()
	u := newDesk(t).sit(t.TempDir())
	u.choice.Choice = home.Choice{
		Game: game, Opponent: opponent, LocalTime: "none", Colour: "white", Position: position, Level: 1,
	}
	u.press("Play now")
	u.until("could move", func() bool { return u.match() != nil && u.mover() != engine.Nobody })
	return u
}

func floorsOf(ply *lockstep.Ply) *ladders.Game { return ply.Step.Next.(*ladders.Game) }

func (u *user) floors() *ladderboard.Field { return u.match().Field.(*ladderboard.Field) }

func (u *user) tapFloor(f ladders.Floor) {
	at, size := u.floors().Rack.Place(f)
	test.TapAt(u.floors().Rack, at.AddXY(size.Width/2, size.Height/2))
}

// perform plays a move or a ladder trip with the pointer alone.
func (u *user) perform(a ladders.Play) {
	u.tapFloor(a.From.Floor())
	u.click(a.From.Flat().String() + a.To.Flat().String())
	if a.Exit != ladders.NoSquare {
		u.click(a.Exit.Flat().String())
	}
}

func (u *user) hover(file, rank int) {
	large := u.floors().Large
	large.MouseMoved(&desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: large.Centre(chess.SquareAt(file, rank))}})
}

func (u *user) wantFloor(want ladders.Floor) {
	u.Helper()
	if got := u.floors().Floor(); got != want {
		u.Errorf("floor %v is large, not %v", got, want)
	}
}

func TestEveryModeIsPlayedByTwoWindowsOnOneDeviceAndAgainstTheComputer(t *testing.T) {
	a, b := newDesk(t).pair()
	for _, entry := range slices.DeleteFunc(games.All(), func(e games.Entry) bool { return e.Family != games.Ladders }) {
		for _, opponent := range []home.Opponent{home.Nearby, home.OnThisDevice, home.VersusComputer} {
			a.goTo(nav.Play)
			a.choice.Game, a.choice.Opponent, a.choice.Colour = entry.Name, opponent, "white"
			a.press("Play now")
			movers := map[home.Opponent][]*user{
				home.Nearby: {a, b}, home.OnThisDevice: {a, a}, home.VersusComputer: {a},
			}[opponent]
			if opponent == home.Nearby {
				b.goTo(nav.Lobby)
				b.sees(entry.Title + " · 3+2 · casual · you play")
				b.press("Take seat")
			}
			for _, u := range movers {
				u.until("could move", func() bool { return u.match() != nil && u.mover() != engine.Nobody })
				plays := floorsOf(u.match().Shown).Plays()
				u.perform(plays[max(0,
					slices.IndexFunc(plays, func(a ladders.Play) bool { return a.Exit != ladders.NoSquare }))])
			}
			a.until("saw both actions in "+entry.Name, func() bool { return len(a.match().Line) == 3 })
			a.press("Resign", "Resign?")
			if opponent != home.Nearby {
				a.press("Next game", "Quit")
				continue
			}
			a.press("New game", "Quit")
			b.press("New game", "Quit")
		}
	}
}

func TestANewcomerIsToldWhereALadderLeadsWhyNotAndHowToWin(t *testing.T) {
	u := sitAtLadders(t, "flag", arsenal, home.OnThisDevice)
	u.sees("To win, carry the flag off floor +2 by a ladder")
	u.hover(1, 3)
	u.sees("This ladder leads up to floor +1. White comes out beside b4.")
	u.click("c3")
	u.sees("White bishop: may not use 0b4 +1b4.")
	u.click("b4")
	u.sees("This bishop has used that ladder's link before")
	u.tapFloor(ladders.Ground - 1)
	u.click("e2")
	u.sees("Floor -1 is locked until a piece or a tank enters it by ladder.")

	u.key(fyne.KeyEscape)
	u.key(fyne.KeyUp)
	u.click("b2b4")
	u.sees("Choose an exit")
	u.wantFloor(ladders.Ground + 1)
	u.click("b5")
	u.sees("An exit is an empty square on your own half beside +1b4.")
	u.press("Cancel")
	u.wantFloor(ladders.Ground)
	u.click("b2b4c3")
	u.wantScore("0b2:0b4:+1c3")
	u.sees("Black to move\nWhite's pawn climbs up to floor +1. Floor +1 unlocks.")
	u.press("Weapon")
	u.sees("You hold no weapon.")
	u.press("Summon", "Rook (1)")
	u.sees("That summons costs 1 from the bank of lives, which holds 0.")
	u.press("Command")
	for _, words := range []string{
		"King lives 3 · banked lives 3 · airstrikes 1",
		"Knight on 0d4: star laser, 2 shots, 1 tank call", "No lasers or tank calls",
	} {
		u.sees(words)
	}
}

func TestEveryWeaponAndSummonsIsShownBeforeItIsPlayed(t *testing.T) {
	u := sitAtLadders(t, "flag", arsenal, home.OnThisDevice)
	played := func(action string, heard ...sound.Sound) {
		t.Helper()
		u.wantScore(action)
		u.until("heard "+action, func() bool {
			return !slices.ContainsFunc(heard, func(s sound.Sound) bool { return !slices.Contains(u.heard, s) })
		})
		u.press("Undo")
		u.tapFloor(ladders.Ground)
	}
	u.press("Weapon")
	u.click("c6")
	played("0f3*0c6", sound.Laser)
	u.click("f3")
	u.press("Weapon")
	u.click("e5")
	u.sees("A prism laser fires up to 4 squares diagonally.")
	u.click("d4e5")
	played("0d4*0e5")

	u.press("Weapon", "Tanks")
	u.sees("Tanks from 0d4\nWhite would lose: queen, pawn. Black would lose: pawn.")
	u.press("Call")
	played("tank@0d4", sound.Radio, sound.Tank, sound.Explosion)
	u.press("Weapon", "Airstrike")
	u.sees("White would lose: knight. Black would lose: pawn, queen.")
	u.key(fyne.KeyUp)
	u.sees("Floor +1 is locked")
	u.key(fyne.Key3)
	u.key(fyne.KeySpace)
	played("air@0", sound.Aircraft)

	u.press("Summon", "Queen (3)")
	u.click("a5")
	u.sees("A queen is summoned to your first three ranks")
	u.click("d3")
	played("Q@0d3", sound.Pickup)
	u.press("Summon", "Pawns at the flag (2)")
	u.wantFloor(ladders.Ground + 2)
	u.press("Summon")
	played("flagpawns")
}

func TestATargetThatTwoPiecesCanHitAsksWhichFires(t *testing.T) {
	u := sitAtLadders(t, "flag", strings.Replace(arsenal, "0d1:rail:1", "0c3:star:1", 1), home.OnThisDevice)
	u.typedMove("d4b3")
	u.typedMove("e5e4")
	u.typedMove("b3d4")
	u.typedMove("a7a6")
	u.press("Weapon")
	u.click("e4")
	u.sees("More than one piece can hit it.")
	u.click("f3")
	u.wantScore("0d4:0b3 0e5:0e4 0b3:0d4 0a7:0a6 0f3*0e4")
}

func TestAMysteryLaserIsDrawnByItselfAndTheRecordShowsTheBoardsAsTheyWere(t *testing.T) {
	u := sitAtLadders(t, "flag", arsenal, home.OnThisDevice)
	u.click("h2h3")
	u.sees("The mystery laser is a ")
	u.click("a7a6")
	u.click("b2b4a3")
	u.wantScore("0h2:0h3 mystery 0a7:0a6 0b2:0b4:+1a3")
	if words := u.words(); !strings.Contains(words, "[Ph3]\n[Pa6]") || strings.Contains(words, "[mystery]") {
		t.Errorf("the score sheet is wrong:\n%s", words)
	}
	for _, step := range []struct {
		key   fyne.KeyName
		index int
	}{{fyne.KeyHome, 0}, {fyne.KeyRight, 2}, {fyne.KeyRight, 3}, {fyne.KeyLeft, 2}, {fyne.KeyLeft, 0}} {
		u.key(step.key)
		if u.match().Index() != step.index {
			t.Errorf("%s leads to %d, not %d", step.key, u.match().Index(), step.index)
		}
	}
	u.picks("Ph3")
	u.wantFloor(ladders.Ground)
	if g := floorsOf(u.match().Shown); g.Unlocked(ladders.Ground+1) ||
		g.At(ladders.Ground.At(chess.SquareAt(7, 2))).Laser.Kind == ladders.Mystery {
		t.Errorf("it shows %s", g.Position())
	}
}

func TestInClassicBothPlayersMoveAtOnceAndOffersNameTheirBoard(t *testing.T) {
	white, black := newDesk(t).pair()
	white.choice.Game, white.choice.Opponent, white.choice.Colour = "classic5", home.Nearby, "white"
	white.choice.Position = "7k/5ppp/8/8/8/8/5PPP/R6K w"
	white.press("Play now")
	black.goTo(nav.Lobby)
	black.press("Take seat")
	white.sees("Your move on board 0")
	white.click("h2h3")
	white.click("g2g3")
	white.press("Next board")
	white.wantFloor(ladders.Ground + 1)
	black.sees("Your move on board 0")
	// Neither window has taken the other's action before it makes its own.
	white.clickAtOnce("a1a8")
	black.clickAtOnce("h7h6")
	white.until("played the premove", func() bool { return white.match().View.Lanes[ladders.Ground].Ply.Number == 3 })
	white.sees("White wins by checkmate on board +1")
	black.sees("1 of 3 boards")
	// The premove was played on a board that White was not looking at.
	black.wantScore("0h2:0h3 0h7:0h6 0g2:0g3")
	black.press("Resign")
	black.sees("resign the whole match as Black")
	black.press("Draw", "Draw?")
	white.sees("Black offers a draw on board 0")
	white.press("Accept")
	black.sees("Draw by agreement on board 0")
	white.typedMove("-2Ra8")
	black.sees("White wins by checkmate on board -2.")
	white.typedMove("+2a1:+2a8")
	for _, u := range []*user{white, black} {
		u.sees("White wins by taking three boards")
		u.wantProved()
	}
	if white.match().View.Result != black.match().View.Result {
		t.Errorf("%+v and %+v", white.match().View.Result, black.match().View.Result)
	}
}

func TestTheNextGameKeepsOrChangesTheLayoutSidesAndRules(t *testing.T) {
	u := sitAtLadders(t, "siege", "", home.VersusComputer)
	next := func(presses ...string) (layout int, side engine.Side) {
		last := u.match()
		u.press("Abort", "Next game")
		u.press(presses...)
		u.until("began another", func() bool { return u.match() != nil && u.match() != last && u.match().Shown != nil })
		return nextgame.LayoutOf(u.match().Shown.Step.Next), u.side()
	}
	first := nextgame.LayoutOf(u.match().Shown.Step.Next)
	if layout, side := next("Repeat same layout"); layout != first || side != engine.White {
		t.Errorf("repeated: layout %d as %v", layout, side)
	}
	if layout, side := next("Swap sides"); layout != first || side != engine.Black {
		t.Errorf("swapped: layout %d as %v", layout, side)
	}
	if layout, side := next("New layout"); layout == first || side != engine.Black {
		t.Errorf("new: layout %d as %v", layout, side)
	}
	next("New rules", "25", "Start")
	if u.match().View.Terms.Conditions.Options["guns"] != "25" || u.table().Shared() {
		t.Errorf("%+v", u.match().View.Terms.Conditions)
	}
}

func TestFiveFloorsFitEveryWindowAndNothingCoversTheBoard(t *testing.T) {
	u := sitAtLadders(t, "flag", arsenal, home.OnThisDevice)
	m := u.match()
	for _, size := range append(windowSizes, fyne.NewSize(360, 780)) {
		u.window.Resize(size)
		board := u.place(m.Frame.Board)
		for _, presses := range [][]string{nil, {"Weapon"}, {"Tanks"}, {"Cancel"}} {
			u.press(presses...)
			u.wantUsable(size, "ladders")
			parts := []fyne.CanvasObject{
				m.Frame.Board, u.floors().Rack, m.Frame.Panel.Box, m.Frame.Strips[0].Box,
				m.Frame.Strips[1].Box, m.Frame.Back, m.Frame.Moves.Box,
			}
			for i, part := range parts {
				if r := u.place(part); r.Y+r.Height > size.Height || slices.ContainsFunc(parts[:i],
					func(other fyne.CanvasObject) bool { return r.Overlaps(u.place(other)) }) {
					t.Errorf("at %v after %v: part %d is at %+v", size, presses, i, r)
				}
			}
			if _, cell := u.floors().Rack.Place(0); u.place(m.Frame.Board) != board ||
				min(cell.Width, cell.Height) < look.Touch || size.Width == 360 && board.Width != 360 {
				t.Errorf("at %v after %v: the board is at %+v, and a floor in the rack is %v",
					size, presses, u.place(m.Frame.Board), cell)
			}
		}
		if !slices.ContainsFunc(all[*look.Button](u), func(b *look.Button) bool { return b.Text == "Hint" }) {
			u.press("…")
			u.sees("[Hint]")
			u.wantUsable(size, "more")
			u.press("…")
		}
	}
}

func TestWordsThatASmallPanelCutsAreShownWholeByATap(t *testing.T) {
	u := sitAtLadders(t, "classic5", "", home.OnThisDevice)
	for _, size := range []fyne.Size{windowSizes[3], windowSizes[1]} {
		u.window.Resize(size)
		test.Tap(u.match().Frame.Panel.Box.Objects[0].(*look.Plate))
		if shown := strings.Count(u.words(), "To win, take three boards") == 2; shown != (size == windowSizes[1]) {
			t.Errorf("at %v the window says:\n%s", size, u.words())
		}
	}
}
