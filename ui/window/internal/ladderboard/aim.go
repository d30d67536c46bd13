package ladderboard

import (
	"slices"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/ladders"
)

// An aim is a choice in progress among legal actions of one kind. With none, nothing is being aimed.
type aim struct {
	plays []ladders.Play
	// source is the chosen shooter or caller, and target an enemy that several pieces could shoot. Either may be NoSquare.
	source, target ladders.Square
}

func (a aim) choosingExit() bool { return len(a.plays) > 0 && a.plays[0].Exit != ladders.NoSquare }

// Can reports whether the player has a legal action of a kind. The role matters only to a Summon.
func (b *Board) Can(kind ladders.Kind, role chess.Role) bool {
	return b.state.Floors[b.floor].CanMove && slices.ContainsFunc(b.game().Plays(), ofKind(kind, role))
}

func ofKind(kind ladders.Kind, role chess.Role) func(ladders.Play) bool {
	return func(a ladders.Play) bool { return a.Kind == kind && a.Role == role }
}

// Begin starts to aim an action of a kind, on a floor where that is possible.
func (b *Board) Begin(kind ladders.Kind, role chess.Role) {
	if b.Can(kind, role) {
		b.begin(ofKind(kind, role))
	}
}

func (b *Board) begin(wanted func(ladders.Play) bool) {
	plays := slices.DeleteFunc(slices.Clone(b.game().Plays()), func(a ladders.Play) bool { return !wanted(a) })
	b.aim = aim{plays, ladders.NoSquare, ladders.NoSquare}
	// A piece that is selected has first call.
	picked := slices.IndexFunc(plays, func(a ladders.Play) bool {
		return a.From.Floor() == b.floor && a.From.Flat() == b.Large.Selected()
	})
	first := plays[max(0, slices.IndexFunc(plays, func(a ladders.Play) bool { return b.floorOf(a) == b.floor }))]
	if picked >= 0 {
		first = plays[picked]
	}
	if first.Kind == ladders.CallTanks || first.Kind == ladders.Shoot && picked >= 0 {
		b.aim.source = first.From
	}
	b.Large.Cancel()
	b.Show(b.floorOf(first))
	b.changed()
}

// floorOf is where an action is aimed.
func (b *Board) floorOf(a ladders.Play) ladders.Floor {
	switch {
	case a.Exit != ladders.NoSquare:
		return a.Exit.Floor()
	case a.Kind == ladders.SummonPawns || a.Kind == ladders.SummonFlagPawns:
		f, _ := whereItHappened(b.preview(a))
		return f
	}
	return min(a.From, a.To).Floor()
}

func (b *Board) preview(a ladders.Play) []engine.Event {
	step, _ := b.game().Apply(b.game().Mover(), a.Action()) // it is legal
	return step.Events
}

// Aiming is what the player is choosing.
type Aiming struct {
	Play ladders.Play // one of the actions on offer, which shows their kind
	// Preview is what Confirm would do. It is nil if the choice is made on the board, or this floor offers none.
	Preview []engine.Event
	// Contested says that a target has been picked which more than one piece could shoot.
	Contested bool
}

// Aim describes the choice in progress, if there is one.
func (b *Board) Aim() (a Aiming, aiming bool) {
	if len(b.aim.plays) == 0 {
		return a, false
	}
	a = Aiming{Play: b.aim.plays[0], Contested: b.aim.target != ladders.NoSquare}
	if play, ok := b.pending(); ok {
		a.Play, a.Preview = play, b.preview(play)
	}
	return a, true
}

// pending is the call or summons that is shown and waits for Confirm.
func (b *Board) pending() (ladders.Play, bool) {
	for _, a := range b.aim.plays {
		switch a.Kind {
		case ladders.SummonPawns, ladders.SummonFlagPawns:
			return a, true
		case ladders.CallTanks:
			if a.From == b.aim.source {
				return a, true
			}
		case ladders.CallAirstrike:
			if a.To.Floor() == b.floor {
				return a, true
			}
		default:
		}
	}
	return ladders.Play{}, false
}

// Confirm plays the call or summons that is shown.
func (b *Board) Confirm() {
	if play, ok := b.pending(); ok {
		b.play(play)
	}
}

func (b *Board) play(a ladders.Play) {
	b.aim = aim{}
	b.OnPlay(b.floor, a.Action())
}

// shots lists those that the shooter and the target chosen so far leave open.
func (a aim) shots() []ladders.Play {
	return slices.DeleteFunc(slices.Clone(a.plays), func(shot ladders.Play) bool {
		return shot.Kind != ladders.Shoot || a.source != ladders.NoSquare && shot.From != a.source ||
			a.target != ladders.NoSquare && shot.To != a.target
	})
}

func (b *Board) pressAiming(s ladders.Square) {
	first := b.aim.plays[0]
	chosen := slices.IndexFunc(b.aim.plays, func(a ladders.Play) bool {
		return a.Exit == s || a.Kind == ladders.Summon && a.To == s
	})
	switch {
	case s == ladders.NoSquare:
		b.Cancel()
	case chosen >= 0:
		b.play(b.aim.plays[chosen])
	case b.aim.choosingExit():
		// A square beside the ladder was meant as an exit. Any other lets go.
		first.Exit = s
		if s.Floor() == b.floorOf(b.aim.plays[0]) && s.Flat().Distance(b.arrival().Flat()) <= 1 {
			b.refuse(first)
		} else {
			b.Cancel()
		}
	case first.Kind == ladders.Summon:
		first.To = s
		b.refuse(first)
	case first.Kind == ladders.Shoot:
		b.pressShooting(s)
	case slices.ContainsFunc(b.aim.plays, func(a ladders.Play) bool { return a.From == s }):
		b.aim.source = s
		b.changed()
	}
}

// arrival is the ladder beside which an exit is being chosen.
func (b *Board) arrival() ladders.Square {
	trip := b.aim.plays[0]
	if trip.Kind == ladders.Castle {
		_, trip.To = trip.Rook()
	}
	return b.game().Arrival(trip.To, b.game().Mover())
}

func (b *Board) pressShooting(s ladders.Square) {
	narrowed := b.aim
	if slices.ContainsFunc(b.aim.plays, func(a ladders.Play) bool { return a.From == s }) {
		narrowed.source = s
	} else {
		narrowed.target = s
	}
	switch shots := narrowed.shots(); {
	case len(shots) == 1 && narrowed.target != ladders.NoSquare:
		b.play(shots[0])
	case len(shots) > 0:
		b.aim = narrowed
		b.changed()
	case narrowed.source != ladders.NoSquare && narrowed.target == s && b.game().At(s).Piece.Role != chess.NoRole:
		b.refuse(ladders.Play{Kind: ladders.Shoot, From: narrowed.source, To: s, Exit: ladders.NoSquare})
	default:
		b.Cancel()
	}
}
