//go:build lab

package window

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/flick"
	"rookery/engine/games"
	"rookery/engine/ladders"
	"rookery/engine/tavreli"
	"rookery/ui/internal/home"
	"rookery/ui/internal/learn"
	"rookery/ui/window/internal/board"
	"rookery/ui/window/internal/match/field"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/notice"
)

func handForDevice(t *testing.T) *hand {
	t.Helper()
	if fyne.CurrentDevice().IsMobile() {
		return newHand(t, windowSizes[0])
	}
	return newHand(t, fyne.NewSize(1100, 740))
}

// TestThrough plays the games that are not chess to their ends against level 1. The hand makes level 4's actions.
func TestThrough(t *testing.T) {
	for _, entry := range slices.DeleteFunc(games.All(), func(e games.Entry) bool { return e.Family == games.Chess }) {
		t.Run(entry.Name, func(t *testing.T) {
			h := handForDevice(t)
			h.goTo(nav.Play)
			fyne.DoAndWait(func() {
				onScreen.choice.Choice = home.Choice{
					Game: entry.Name, Opponent: home.VersusComputer, LocalTime: "none", Colour: "black", Level: 1,
				}
				if entry.Layouts > 0 {
					onScreen.choice.Options = engine.Options{"layout": "7"}
				}
			})
			h.press("Play now")
			for turn := 0; h.awaitTurn(); turn++ {
				h.picture(fmt.Sprintf("%03d", turn))
				h.performBest(entry, uint64(turn))
			}
			h.picture("end")
			h.leaveBoard()
		})
	}
}

// TestLessonsOfTheOtherGames solves each with the hand.
func TestLessonsOfTheOtherGames(t *testing.T) {
	for _, name := range []string{"flick", "tavreli", "escape"} {
		t.Run(name, func(t *testing.T) {
			h := handForDevice(t)
			entry, _ := games.Find(name)
			h.goTo(nav.Play)
			h.press(entry.Title, "Learn", "1. "+learn.Lessons(name)[0].Title)
			for number, lesson := range learn.Lessons(name) {
				twin, _ := lesson.Begin(entry)
				for twin.Stage != learn.Solved {
					h.sees(twin.Task())
					h.awaitTurn()
					h.picture(fmt.Sprint("lesson-", number+1))
					lane, action := twin.Hint()
					h.perform(twin.Lanes[lane].Step.Next, action)
					if twin.Play(lane, action) != nil || twin.Reply() != nil {
						t.Fatal("the hint is refused")
					}
				}
				h.sees("Well done")
				h.picture(fmt.Sprint("solved-", number+1))
				if number+1 < len(learn.Lessons(name)) {
					h.press("Next lesson")
				}
			}
			h.leaveBoard()
		})
	}
}

// Fyne ends a drag at the release of any button, and tells only the widget under the pointer which it was.
func TestARightClickOffTheBoardDropsAPull(t *testing.T) {
	if fyne.CurrentDevice().IsMobile() {
		t.Skip("a finger has one button")
	}
	h := handForDevice(t)
	h.choose("flick")
	fyne.DoAndWait(func() { onScreen.choice.Position = "w0Q@6,4 w1K@1,1 b0K@2,6" })
	h.goTo(nav.Play)
	h.press("Play now")
	h.awaitTurn()
	queen := h.on(func() (fyne.CanvasObject, fyne.Position) {
		return h.eyes.flick().Board, h.eyes.flick().Locate(flick.Point{X: 2 * flick.Span})
	})
	pull := fmt.Sprint(h.moveTo(queen), " mousedown 1 sleep 0.03 ",
		h.moveTo(queen.AddXY(40, 0)), " ", h.moveTo(queen.AddXY(400, 0)))
	h.xdotool("%s click 3 sleep 0.1 mouseup 1 sleep 0.5", pull)
	h.until("had dropped the shot", func() bool {
		_, aiming := h.eyes.flick().Preview()
		return !aiming && len(onScreen.match().Line) == 1
	})
	h.xdotool("%s mouseup 1", pull)
	h.until("had fired", func() bool { return len(onScreen.match().Line) == 2 })
	h.resigns()
	h.leaveBoard()
}

// The window keeps the pointer while a button is held, so it hears of a click beyond any of its edges.
func TestARightClickOutsideTheWindowDropsAPull(t *testing.T) {
	if fyne.CurrentDevice().IsMobile() {
		t.Skip("a finger has one button")
	}
	const window, margin = "search --onlyvisible --name ^(App|Rookery)$", 200
	h := handForDevice(t)
	h.choose("flick")
	fyne.DoAndWait(func() { onScreen.choice.Position = "w0Q@6,4 w1K@1,1 b0K@2,6" })
	h.goTo(nav.Play)
	h.press("Play now")
	h.awaitTurn()
	queen := h.on(func() (fyne.CanvasObject, fyne.Position) {
		return h.eyes.flick().Board, h.eyes.flick().Locate(flick.Point{X: 2 * flick.Span})
	})
	h.xdotool("%s windowmove --sync %d %d", window, margin, margin)
	pull := func(to fyne.Position) {
		from := queen.AddXY(margin, margin)
		h.xdotool("%s mousedown 1 sleep 0.03 %s %s", h.moveTo(from),
			h.moveTo(from.AddXY(40, 0)), h.moveTo(to.AddXY(margin, margin)))
		h.until("aimed", func() bool {
			_, aiming := h.eyes.flick().Preview()
			return aiming
		})
	}
	left, right := fyne.NewPos(-100, queen.Y), fyne.NewPos(h.size.Width+100, queen.Y)
	for _, outside := range []fyne.Position{left, right, {X: queen.X, Y: -100}, {X: queen.X, Y: h.size.Height + 100}} {
		pull(outside)
		h.xdotool("click 3 sleep 0.1 mouseup 1 sleep 0.5")
		h.until(fmt.Sprint("had dropped the shot at ", outside), func() bool {
			_, aiming := h.eyes.flick().Preview()
			return !aiming && len(onScreen.match().Line) == 1
		})
	}
	pull(right)
	h.xdotool("mouseup 1")
	h.until("had fired", func() bool { return len(onScreen.match().Line) == 2 })
	h.xdotool("%s windowmove --sync 0 0", window)
	h.resigns()
	h.leaveBoard()
}

// awaitTurn reports false once the match is over. In Classic it goes to a board that waits.
func (h *hand) awaitTurn() (goesOn bool) {
	h.Helper()
	for {
		elsewhere := false
		h.until("could act", func() bool {
			m := onScreen.match()
			if m == nil || m.Shown == nil || field.InSuspense(m.Field) {
				return false
			}
			goesOn, elsewhere = !m.View.Result.Over(), len(h.eyes.labelled("Next board")) > 0
			return !goesOn || elsewhere || onScreen.mover() != engine.Nobody
		})
		if !elsewhere || !goesOn {
			return goesOn
		}
		fyne.DoAndWait(func() { onScreen.match().TypedKey(fyne.KeyN) })
	}
}

func (h *hand) performBest(entry games.Entry, seed uint64) {
	h.Helper()
	m := onScreen.match
	var game engine.Game
	var brief engine.Brief
	fyne.DoAndWait(func() { game, brief = m().Shown.Step.Next, engine.Brief{Side: onScreen.mover(), Level: 4, Seed: seed} })
	action := entry.Choose(game, brief)
	h.perform(game, action)
	h.until("had played "+string(action), func() bool { return m().Shown.Step.Next != game })
}

func (h *hand) perform(game engine.Game, action engine.Action) {
	h.Helper()
	switch g := game.(type) {
	case *flick.Game:
		h.performFlick(g, action)
	case *tavreli.Game:
		moves := g.Moves()
		h.performTowers(g, moves[slices.IndexFunc(moves, func(m tavreli.Move) bool { return m.Action == action })])
	case *ladders.Game:
		plays := g.Plays()
		h.performLadders(plays[slices.IndexFunc(plays, func(a ladders.Play) bool { return a.Action() == action })])
	}
}

// on gives a place in an object as the window has it.
func (h *hand) on(place func() (fyne.CanvasObject, fyne.Position)) (at fyne.Position) {
	fyne.DoAndWait(func() {
		object, inside := place()
		at = fyne.CurrentApp().Driver().AbsolutePositionForObject(object).Add(inside)
	})
	return at
}

func (h *hand) performFlick(g *flick.Game, action engine.Action) {
	h.Helper()
	at := func(p flick.Point) fyne.Position {
		return h.on(func() (fyne.CanvasObject, fyne.Position) { return h.eyes.flick().Board, h.eyes.flick().Locate(p) })
	}
	side := engine.Nobody
	fyne.DoAndWait(func() { side = onScreen.mover() })
	aim, err := g.ParseAim(side, string(action))
	switch {
	case g.SetupTime() > 0:
		h.press("Shuffle", "Shuffle", "Undo", "Done placing")
	case err != nil:
		h.tap(at(g.Piece(g.King(side)).At))
		h.tap(at(flick.Centre(chess.SquareAt(int(action[2]-'a'), int(action[3]-'1')))))
	default:
		// Once the piece is selected, the pull begins on an empty spot in the middle, so that it stays in the window.
		sin, cos := math.Sincos(float64(aim.Angle) / (1 << 16) * 2 * math.Pi)
		pull := flick.Point{X: flick.Length(2 * cos * float64(flick.Span)), Y: flick.Length(2 * sin * float64(flick.Span))}
		var from flick.Point
		inTheWay := func(p flick.Piece) bool { return p.At.Sub(from).Length() < flick.Span*6/10 }
		for slices.ContainsFunc(slices.Collect(g.Army(side)), inTheWay) {
			from.X, from.Y = from.X+flick.Span/4, from.Y+flick.Span/4*flick.Length(1-2*int(side))
		}
		h.tap(at(g.Piece(aim.Striker).At))
		h.drag(at(from), at(from.Sub(pull)))
		var held bool
		h.until("let go", func() bool {
			_, aiming := h.eyes.flick().Preview()
			held = len(h.eyes.labelled("Fire")) > 0
			return held || !aiming
		})
		if held {
			h.press("Fire")
		}
	}
}

func (h *hand) tapSquare(s chess.Square) {
	h.tap(h.on(func() (fyne.CanvasObject, fyne.Position) {
		return onScreen.match().Frame.Board, onScreen.match().Frame.Board.(*board.Board).Centre(s)
	}))
}

func (h *hand) performTowers(g *tavreli.Game, m tavreli.Move) {
	h.Helper()
	squares := func() *board.Board { return onScreen.match().Frame.Board.(*board.Board) }
	h.tapSquare(m.From)
	h.until("had selected", func() bool { return squares().Selected() == m.From })
	if len(g.Tower(m.From)) > 1 {
		h.picture("splitter-" + m.From.String())
		h.tap(h.on(func() (fyne.CanvasObject, fyne.Position) {
			at, _ := squares().InSplitter(m.Count - 1)
			return squares(), at
		}))
		h.picture("cut-" + m.From.String())
	}
	h.tapSquare(m.To)
	if under := g.Tower(m.To); len(under) > 0 && under[0].Side() == g.Mover() {
		h.picture("stack-" + m.To.String())
		h.press("Stack")
	}
}

func (h *hand) tapOnFloor(s ladders.Square) {
	h.Helper()
	h.tap(h.on(func() (fyne.CanvasObject, fyne.Position) {
		corner, size := h.eyes.floors().Rack.Place(s.Floor())
		return h.eyes.floors().Rack, corner.AddXY(size.Width/2, size.Height/2)
	}))
	h.until("showed the floor", func() bool { return h.eyes.floors().Floor() == s.Floor() })
	h.tapSquare(s.Flat())
}

// aimWeapon changes to a kind, if Weapon has begun with another.
func (h *hand) aimWeapon(label string) {
	h.Helper()
	h.press("Weapon")
	h.sees("[Cancel]")
	var other bool
	fyne.DoAndWait(func() { other = len(h.eyes.labelled(label)) > 0 })
	if other {
		h.press(label)
	}
}

func (h *hand) performLadders(a ladders.Play) {
	h.Helper()
	summon := func(label string) { h.press("Summon", fmt.Sprintf("%s (%d)", label, a.Cost())) }
	switch a.Kind {
	case ladders.Move, ladders.Castle:
		h.tapOnFloor(a.From)
		h.tapSquare(a.To.Flat())
		if a.Exit != ladders.NoSquare {
			h.sees("[Cancel]")
			h.tapSquare(a.Exit.Flat())
		} else if a.Role != chess.NoRole {
			h.tapSquare(a.To.Flat())
		}
	case ladders.Shoot:
		h.aimWeapon("Laser")
		h.tapOnFloor(a.From)
		h.tapSquare(a.To.Flat())
	case ladders.CallTanks:
		h.aimWeapon("Tanks")
		h.tapOnFloor(a.From)
		h.press("Call")
	case ladders.CallAirstrike:
		h.aimWeapon("Airstrike")
		h.tapOnFloor(a.To)
		h.press("Call")
	case ladders.Summon:
		summon(notice.Capitalised(a.Role.String()))
		h.tapOnFloor(a.To)
	case ladders.SummonPawns:
		summon("Three pawns")
		h.press("Summon")
	case ladders.SummonFlagPawns:
		summon("Pawns at the flag")
		h.press("Summon")
	}
}
