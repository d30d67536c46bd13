// Package chessboard ties the board of chess and its variants to the match screen.
// It knows nothing of where the match comes from.
package chessboard

import (
	"fmt"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/lockstep"
	"rookery/ui/internal/boardwords"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/board"
	"rookery/ui/window/internal/match/field"
)

// A Field is the board of the chess games.
type Field struct {
	*board.Board
	match field.Match
}

var (
	_ field.Premover = (*Field)(nil)
	_ field.Pocketed = (*Field)(nil)
	_ field.Selector = (*Field)(nil)
)

// NewField makes the board of a match.
func NewField(m field.Match) *Field {
	f := &Field{board.New(), m}
	f.OnMove = m.Move
	return f
}

// Object implements field.Field.
func (f *Field) Object() fyne.CanvasObject { return f.Board }

// Draw implements field.Field.
func (f *Field) Draw(ply *lockstep.Ply) {
	m := f.match
	settings := m.Settings()
	state := board.State{
		Game: ply.Step.Next.(board.Game), Last: ply.Step.Events, CanMove: m.Mover() != engine.Nobody,
		Premover: m.Premover(), Bottom: m.Bottom(),
		UpsideDown: m.UpsideDown(), AutoQueen: settings.AutoQueen, Motion: settings.Motion,
	}
	switch before := m.Shown; {
	case before != nil && ply.Previous == before:
		f.Set(state, ply.Step.Events, false)
	case before != nil && before.Previous == ply:
		f.Set(state, before.Step.Events, true)
	default:
		f.Set(state, nil, false)
	}
}

// WayOf implements field.Plane.
func (f *Field) WayOf(action *lockstep.Ply) (from, to fyne.Position, inSight bool) {
	return f.Way(action.Step)
}

// Acted implements field.Field.
func (f *Field) Acted(ply *lockstep.Ply) { f.match.Sound.Play(field.SoundOf(ply.Step)) }

// Alert implements field.Field.
func (f *Field) Alert() string {
	game := f.match.View.Lanes[0].Ply.Step.Next.(board.Game)
	switch g, isChess := game.(*chess.Game); {
	case game.Checked() != chess.NoSquare:
		return words.Say("check")
	case isChess && g.MustCapture():
		return words.Say("a capture is forced")
	}
	return ""
}

// Keys implements field.Field.
func (*Field) Keys() [][2]string {
	return [][2]string{{words.Say("Right drag"), words.Say("Draw an arrow")}}
}

// Tally implements field.Field.
func (f *Field) Tally(side engine.Side) (now field.Tally) {
	g := f.match.Shown.Step.Next.(*chess.Game)
	now.Words = boardwords.Tally(g, side)
	if now.Words != "" || g.Variant() == chess.Horde || g.Variant() == chess.Crazyhouse {
		return now
	}
	won, lead := g.Surplus(side)
	for _, piece := range won {
		now.Won = append(now.Won, board.Figure(piece))
	}
	if lead > 0 {
		now.Words = fmt.Sprintf("+%d", lead)
	}
	return now
}

// PlayPremoves implements field.Premover.
func (f *Field) PlayPremoves() { f.PlayPremove() }

// PocketRows implements field.Pocketed.
func (f *Field) PocketRows() []field.Pocket {
	if f.match.Game.Name != chess.Crazyhouse.String() {
		return nil
	}
	return []field.Pocket{f.Pockets[0], f.Pockets[1]}
}

// ShowReach implements field.Selector.
func (f *Field) ShowReach(square string) {
	f.Select(chess.SquareAt(int(square[0]-'a'), int(square[1]-'1')))
}
