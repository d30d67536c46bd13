// Package flickboard is flick chess on screen: it draws a state, plays shots back, and turns presses and pulls
// into actions. Its Board asks the game what a shot will do, and knows nothing of matches. Its Field ties that to
// the match screen, and knows nothing of where the match comes from.
package flickboard

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"rookery/engine"
	"rookery/engine/flick"
	"rookery/ui/window/internal/sound"
)

// State is what the board shows once all is still, and what it lets the player do.
type State struct {
	Game   *flick.Game
	Last   []engine.Event // of the step that led here
	Mover  engine.Side    // the side for which the player may act now, or Nobody
	Bottom engine.Side

	Army     *flick.Formation // the player's, until it is revealed
	Captions [2]string        // for each side's half, while it is empty
	Cover    string           // if not empty, it hides the board

	UpsideDown, Motion bool
}

// A Board is the widget. Its callbacks must all be set.
type Board struct {
	widget.BaseWidget
	// OnAction is called with a legal shot or king move. The board changes when Set is called.
	OnAction func(engine.Action)
	// OnShift is called with a legal move of a piece of the army.
	OnShift func(from, to flick.Square)
	// OnRefuse is called with the reason why a piece may not be put where it was.
	OnRefuse func(error)
	OnSound  func(sound.Sound, sound.Force)
	// OnChange is called when the selection or the aim changes, and when a scene ends.
	OnChange func()
	// Animate starts an animation. Tests replace it, because Fyne's test driver jumps to the end.
	Animate func(*fyne.Animation)

	state   State
	pieces  []flick.Piece
	threats [2][]flick.Threat // to each king
	remains []remnant

	selected flick.ID
	targets  []flick.Square // where the selected piece may be put
	aim      *flick.Angle
	pulled   bool // the aim comes from a pull
	hand     hand
	catcher  *catcher
	sketch   sketch
	dropped  bool // the change being made was dragged, so its piece is already there

	playback
	view *renderer
}

// newBoard makes a board that shows nothing yet.
func newBoard() *Board {
	b := &Board{selected: flick.NoPiece, state: State{Mover: engine.Nobody}, Animate: (*fyne.Animation).Start}
	b.ExtendBaseWidget(b)
	b.view = newRenderer(b)
	return b
}

// CreateRenderer implements fyne.Widget.
func (b *Board) CreateRenderer() fyne.WidgetRenderer { return b.view }

// Set changes the state, after playing the scenes that lead to it.
func (b *Board) Set(state State, scenes ...Scene) {
	old, before := b.state, b.pieces
	b.state, b.pieces = state, slices.Collect(state.Game.Pieces())
	if state.Army != nil && state.Game.King(state.Army.Side()) == flick.NoPiece {
		b.pieces = append(b.pieces, state.Army.Pieces()...)
	}
	changed := !slices.Equal(before, b.pieces)
	if state.Game != old.Game || changed {
		g := b.faced()
		b.threats, b.remains = [2][]flick.Threat{g.Threats(engine.White), g.Threats(engine.Black)}, remainsOf(state.Last)
	}
	if changed || state.Mover != old.Mover || state.Bottom != old.Bottom {
		b.deselect()
	}
	switch {
	case b.dropped && changed:
		b.dropped = false
		b.OnSound(sound.Move, sound.Full)
	case len(scenes) > 0:
		b.start(b.reelsOf(before, scenes)...)
	case changed && state.Army != nil && old.Army != nil:
		b.Stop()
		b.start(regrouping(before, b.pieces))
	}
	b.catchClicks()
	b.Refresh()
}

// faced is the game as it would be if the army that answers an open setup stood as it does now.
func (b *Board) faced() *flick.Game {
	if g, army := b.state.Game, b.state.Army; army != nil && !g.Hidden() {
		if step, err := g.Apply(army.Side(), army.Action()); err == nil {
			return step.Next.(*flick.Game)
		}
	}
	return b.state.Game
}

// Threats gives the lanes to a side's king once all is still, the hardest first.
func (b *Board) Threats(side engine.Side) []flick.Threat { return b.threats[side] }

// Selected is the piece that the player has picked, of either side.
func (b *Board) Selected() (flick.Piece, bool) {
	i := slices.IndexFunc(b.pieces, func(p flick.Piece) bool { return p.ID == b.selected })
	if i < 0 {
		return flick.Piece{}, false
	}
	return b.pieces[i], true
}

// Preview is the first contact of the shot that is being aimed.
func (b *Board) Preview() (flick.Preview, bool) {
	if b.aim == nil {
		return flick.Preview{}, false
	}
	return b.state.Game.Preview(flick.Aim{Striker: b.selected, Angle: *b.aim}), true
}

// pulling reports that the aim comes from a pull, which fires when it is let go.
func (b *Board) pulling() bool { return b.hand.dragging && b.aim != nil }

// Backward reports that the aim looks like that of somebody who has dragged the piece where it should go.
func (b *Board) Backward() bool {
	preview, aiming := b.Preview()
	if !aiming || !b.pulled {
		return false
	}
	g, side := b.state.Game, b.selected.Side()
	const eighth = 1 << 13 // of a turn
	home := flick.Angle(6*eighth) + flick.Angle(side)*4*eighth
	king, striker := g.Piece(g.King(side.Other())).At, g.Piece(b.selected).At
	hitsEnemy := preview.Target.Piece != flick.NoPiece && preview.Target.Piece.Side() != side
	return *b.aim-home+eighth < 2*eighth && preview.At.Sub(striker).Dot(king.Sub(striker)) < 0 && !hitsEnemy
}

// Fire shoots as aimed.
func (b *Board) Fire() {
	if b.aim != nil {
		action := flick.Aim{Striker: b.selected, Angle: *b.aim}.Action()
		b.deselect()
		b.OnAction(action)
	}
}

// Cancel drops the selection and the aim.
func (b *Board) Cancel() {
	b.dropped = false
	b.deselect()
	b.changed()
}

// Suggest aims a shot, or marks the one square of a king move.
func (b *Board) Suggest(action engine.Action) {
	g, side := b.state.Game, b.state.Mover
	if side == engine.Nobody || b.arranging() {
		return
	}
	b.Stop()
	if aim, err := g.ParseAim(side, string(action)); err == nil {
		b.pick(aim.Striker)
		b.aim = &aim.Angle
	} else {
		b.pick(g.King(side))
		b.targets = slices.DeleteFunc(b.targets, func(s flick.Square) bool { return flick.KingMoveAction(s) != action })
	}
	b.changed()
}

func (b *Board) changed() {
	b.catchClicks()
	b.Refresh()
	b.OnChange()
}

func (b *Board) arranging() bool { return b.state.Game.SetupTime() > 0 }

func (b *Board) deselect() {
	b.selected, b.targets, b.aim, b.pulled, b.hand = flick.NoPiece, nil, nil, false, hand{}
}

func (b *Board) pick(id flick.ID) {
	b.deselect()
	b.selected = id
	switch piece, _ := b.Selected(); {
	case id == flick.NoPiece || id.Side() != b.state.Mover:
	case b.arranging():
		for s := range flick.Square(64) {
			if _, err := b.state.Army.Move(flick.SquareUnder(piece.At), s); err == nil && flick.Centre(s) != piece.At {
				b.targets = append(b.targets, s)
			}
		}
	case id == b.state.Game.King(id.Side()):
		b.targets = b.state.Game.KingSquares(id.Side())
	}
}

// loaded reports that the selected piece may be fired now.
func (b *Board) loaded() bool {
	return b.selected != flick.NoPiece && b.selected.Side() == b.state.Mover &&
		!b.arranging() && b.state.Game.MayFire(b.selected)
}

// put sends the selected piece to one of its targets.
func (b *Board) put(to flick.Square, dropped bool) {
	piece, _ := b.Selected()
	b.deselect()
	b.dropped = dropped
	if b.arranging() {
		b.OnShift(flick.SquareUnder(piece.At), to)
		b.dropped = false
	} else {
		b.OnAction(flick.KingMoveAction(to))
	}
}

// refuse says why the selected piece may not be put on a square, if it is the player's to put.
func (b *Board) refuse(at spot) {
	to, onBoard := b.squareAt(at)
	piece, _ := b.Selected()
	var err error
	switch side := b.state.Mover; {
	case !onBoard || piece.ID.Side() != side || to == flick.SquareUnder(piece.At):
	case b.arranging():
		_, err = b.state.Army.Move(flick.SquareUnder(piece.At), to)
	case !b.loaded():
		_, err = b.state.Game.Parse(side, string(flick.KingMoveAction(to)))
	}
	if err != nil {
		b.OnRefuse(err)
	}
}
