// Package ladderboard is ladder chess on screen: one floor on the chess board, all five in a rack, and the aiming of
// everything that is not a plain move. Its Board asks the game what is legal, and knows nothing of matches.
// Its Field ties that to the match screen, and knows nothing of where the match comes from.
package ladderboard

import (
	"slices"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/ladders"
	"rookery/ui/window/internal/board"
)

// A Floor is what one floor shows. Except in Classic, all five have the same game.
type Floor struct {
	Game     *ladders.Game
	Last     []engine.Event // of the action that led here
	Own      bool           // that action was the player's
	CanMove  bool           // the side to move is the player's
	Finished bool           // it is a board of Classic that has ended
	Note     string         // a Classic board's clock or result
	Pressed  bool           // the note is a clock that is nearly out
}

// State is what the board shows, and what it lets the player do.
type State struct {
	Floors   [ladders.Floors]Floor
	Premover engine.Side // the side that may queue moves while it waits, or Nobody
	Bottom   engine.Side
	Briefed  engine.Side // the player who has yet to make a first move, and is shown the route; or Nobody

	Warns bool // of a loss in one, which would distract from a lesson

	UpsideDown, AutoQueen, Motion bool
}

// A Board is the large floor and its rack.
type Board struct {
	Large *board.Board
	Rack  *Rack
	// OnPlay is called with an action that is legal in a floor's game. The board changes when Set is called.
	OnPlay func(ladders.Floor, engine.Action)
	// OnFloor is called when another floor has become the large one.
	OnFloor func(ladders.Floor)
	// OnChange is called when what Aim or Pointed gives may have changed.
	OnChange func()
	// OnRefuse is called with the reason why something that the player tried is forbidden.
	OnRefuse func(error)

	state   State
	floor   ladders.Floor
	pointed ladders.Square
	aim     aim
	// back is the floor that the player was looking at when the view followed an action away, or Floors.
	back    ladders.Floor
	briefed [2]bool         // the side has put its route away
	threat  *ladders.Threat // to the mover on the large floor
	ride    *ride
	// queues holds the premoves of the floors that are not large.
	queues [ladders.Floors][]board.Premove
	films  [ladders.Floors]*film
	pen    pen
	inset  [insets]pen // draw floors over the large one
}

// newBoard makes a board that shows nothing yet.
func newBoard() *Board {
	b := &Board{Large: board.New(), floor: ladders.Ground, pointed: ladders.NoSquare, back: ladders.Floors}
	b.Rack, b.Large.Scenery, b.Large.OnMove = newRack(b), scenery{b}, b.moved
	return b
}

func (b *Board) game() *ladders.Game { return b.state.Floors[b.floor].Game }

// Floor is the one that is large.
func (b *Board) Floor() ladders.Floor { return b.floor }

// Pointed is the square that the player is hovering over or has pressed, or NoSquare.
func (b *Board) Pointed() ladders.Square { return b.pointed }

// Set changes the state. Fresh marks the floors whose last action is to be animated.
func (b *Board) Set(state State, fresh [ladders.Floors]bool) {
	old, now := b.state.Floors[b.floor], state.Floors[b.floor]
	if old.Game != now.Game || !now.CanMove {
		b.aim = aim{}
	}
	if old.Game != now.Game {
		b.pointed = ladders.NoSquare
	}
	for f, floor := range state.Floors {
		if fresh[f] && state.Motion {
			b.films[f] = b.shoot(floor.Last, b.films[:f])
		} else if film := b.films[f]; film != nil && !film.shows(floor.Last) {
			b.films[f] = nil
		}
	}
	b.state = state
	if b.ride != nil && b.ride.outrun(now.Game) {
		b.ride = nil
	}
	if old.Game != now.Game {
		b.follow(now, fresh[b.floor])
	}
	b.present(fresh[b.floor])
	if b.queues[b.floor] != nil {
		b.queues[b.floor] = b.Large.SwapPremoves(b.queues[b.floor])
	}
}

// follow brings the place of an action into sight, unless the player has begun a move. Their own army comes first.
func (b *Board) follow(now Floor, fresh bool) {
	if now.Own {
		b.back = ladders.Floors
	}
	f, happened := whereItHappened(now.Last)
	briefed := b.state.Briefed != engine.Nobody
	if briefed {
		f = ladders.Ground
	}
	if !happened || f == b.floor || b.Large.Busy() {
		return
	}
	if fresh && b.back == ladders.Floors && !briefed {
		b.back = b.floor
	}
	if f == b.back {
		b.back = ladders.Floors
	}
	if fresh {
		b.leave(f, now.Last)
	}
	b.floor = f
}

// Back is the floor that the view has been taken from, if the player has not chosen a floor or acted since.
func (b *Board) Back() (ladders.Floor, bool) { return b.back, b.back < ladders.Floors }

func (b *Board) present(animated bool) {
	s, floor := b.state, b.state.Floors[b.floor]
	b.threat = nil
	if threat, exists := floor.Game.Threat(); exists && s.Warns && !floor.Finished {
		b.threat = &threat
	}
	var events []engine.Event
	if animated {
		events = slidesOn(b.floor, floor.Last)
	}
	b.Large.Set(board.State{
		Game: storey{floor.Game, b.floor}, CanMove: floor.CanMove, Premover: s.Premover, Bottom: s.Bottom,
		UpsideDown: s.UpsideDown, AutoQueen: s.AutoQueen, Motion: s.Motion,
	}, events, false)
	b.redraw()
}

func (b *Board) redraw() {
	b.Large.Refresh()
	b.Rack.Refresh()
}

func (b *Board) changed() {
	b.redraw()
	b.OnChange()
}

// Show makes a floor the large one. What is being aimed stays, unless it belongs to another Classic board.
func (b *Board) Show(f ladders.Floor) {
	if f >= ladders.Floors || f == b.floor || b.game() == nil {
		return
	}
	if b.state.Floors[f].Game != b.game() {
		b.aim = aim{}
	}
	b.queues[b.floor] = b.Large.SwapPremoves(nil)
	b.leave(f, nil)
	b.floor, b.back, b.pointed = f, ladders.Floors, ladders.NoSquare
	b.present(false)
	b.OnFloor(f)
	if b.queues[f] != nil {
		b.queues[f] = b.Large.SwapPremoves(b.queues[f])
	}
	b.OnChange()
}

// Cancel drops whatever the player has begun. From the choice of an exit, it goes back to the piece's floor.
func (b *Board) Cancel() {
	was := b.aim
	for f, floor := range b.state.Floors {
		if floor.Game == b.game() {
			b.queues[f] = nil
		}
	}
	b.aim = (aim{})
	if was.choosingExit() {
		b.Show(was.plays[0].From.Floor())
	}
	b.Large.Cancel()
	if b.game() != nil {
		b.changed()
	}
}

// PlayPremoves plays the first of each queue whose turn has come. An illegal one clears its queue.
func (b *Board) PlayPremoves() {
	b.Large.PlayPremove()
	for f := range ladders.Floors {
		floor, queue := b.state.Floors[f], b.queues[f]
		if len(queue) == 0 || !floor.CanMove {
			continue
		}
		moves := storey{floor.Game, f}.Moves()
		i := slices.IndexFunc(moves, func(m chess.Move) bool {
			return m.From == queue[0].From && (m.To == queue[0].To || m.Rook == queue[0].To) &&
				m.Promotion == queue[0].Promotion
		})
		b.queues[f] = nil
		if i >= 0 {
			b.queues[f] = queue[1:]
			b.OnPlay(f, moves[i].Action)
		}
	}
}

func (b *Board) find(action engine.Action) (ladders.Play, bool) {
	plays := b.game().Plays()
	if i := slices.IndexFunc(plays, func(a ladders.Play) bool { return a.Action() == action }); i >= 0 {
		return plays[i], true
	}
	return ladders.Play{}, false
}

// moved plays a move of the large board, or asks for its exit.
func (b *Board) moved(action engine.Action) {
	trip, _ := b.find(action)
	if trip.Exit == ladders.NoSquare {
		b.OnPlay(b.floor, action)
		return
	}
	b.begin(func(a ladders.Play) bool { return a.Kind == trip.Kind && a.From == trip.From && a.To == trip.To })
}

// Face shows the floor on which a legal action begins.
func (b *Board) Face(action engine.Action) {
	switch play, legal := b.find(action); {
	case !legal:
	case play.Kind == ladders.Move || play.Kind == ladders.Castle:
		b.Show(play.From.Floor())
	default:
		b.Show(b.floorOf(play))
	}
}

// Suggest shows a legal action: a move as an arrow, and anything else aimed and ready.
func (b *Board) Suggest(action engine.Action) {
	play, legal := b.find(action)
	b.Cancel()
	b.Face(action)
	switch {
	case !legal:
	case play.Kind == ladders.Move || play.Kind == ladders.Castle:
		b.Large.Suggest(action)
	default:
		b.Begin(play.Kind, play.Role)
		b.aim.source = play.From
		if play.Kind == ladders.Shoot || play.Kind == ladders.Summon {
			b.pointed = play.To
		}
		b.changed()
	}
}
