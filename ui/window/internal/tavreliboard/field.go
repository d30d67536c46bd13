// Package tavreliboard ties the chess board, with Tavreli's towers on it, to the match screen.
// It knows nothing of where the match comes from.
package tavreliboard

import (
	"cmp"
	"errors"
	"strconv"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/engine/tavreli"
	"rookery/lockstep"
	"rookery/ui/internal/boardwords"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/board"
	"rookery/ui/window/internal/chessboard"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match/field"
	"rookery/ui/window/internal/notice"
)

// A Field is the chess board with Tavreli's towers, and the strip that splits them.
type Field struct {
	*chessboard.Field
	match    field.Match
	splitter *board.Splitter
}

var (
	_ field.Keyboard = (*Field)(nil)
	_ field.Amender  = (*Field)(nil)
	_ field.Overlaid = (*Field)(nil)
)

// NewField makes the board of a match.
func NewField(m field.Match) *Field {
	f := &Field{Field: chessboard.NewField(m), match: m}
	f.splitter, f.OnSelect = board.NewSplitter(f.Board), m.ShowPanel
	f.OnRefuse = func(move string) {
		if _, err := towersOf(m.Shown).Parse(move); err != nil {
			m.Banner.Warn(errors.New(boardwords.Named(words.Explain(err), m.Settings().ChessNames)))
		}
	}
	return f
}

// Overlay implements field.Overlaid.
func (f *Field) Overlay() fyne.CanvasObject { return f.splitter }

func towersOf(ply *lockstep.Ply) *tavreli.Game { return ply.Step.Next.(*tavreli.Game) }

// Tally implements field.Field.
func (f *Field) Tally(side engine.Side) field.Tally {
	count := towersOf(f.match.Shown).Prisoners(side)
	if count == 0 {
		return field.Tally{}
	}
	return field.Tally{Words: words.Count(count, "holds %d prisoner", "holds %d prisoners")}
}

// Amend also opens the strip, which lies over the panel. Warnings and offers must not be hidden by it.
func (f *Field) Amend(n *notice.Notice) {
	m := f.match
	named := func(text string) string { return boardwords.Named(text, m.Settings().ChessNames) }
	tower, moving := f.Tower()
	offered := m.Seat().UnderWay && len(m.View.Lanes[0].Offers) > 0 && moving == 0
	look.SetVisible(f.splitter, len(tower) > 1 && !offered)
	if len(tower) == 1 {
		n.Detail = cmp.Or(n.Detail, notice.Capitalised(named(boardwords.Piece(tower[0]))))
	}
	switch {
	case len(tower) < 2:
		return
	case m.Banner.Warning() != "":
		f.splitter.Caption.Set(m.Banner.Warning())
	case n.Alarming:
		f.splitter.Caption.Set(cmp.Or(n.Detail, n.Title))
	case moving == 0:
		f.splitter.Caption.Set(words.Say("From the top: %s", named(boardwords.Tower(tower))))
	case moving == 2 && len(tower) == 2:
		f.splitter.Caption.Set(words.Say("Both move. Tap the top one to move it alone."))
	case moving == len(tower):
		f.splitter.Caption.Set(words.Count(moving,
			"All %d move. Tap a piece to leave those under it.", "All %d move. Tap a piece to leave those under it."))
	default:
		f.splitter.Caption.Set(named(words.Say("Moving %d of %d uncovers the %s.",
			moving, len(tower), boardwords.Piece(tower[moving]))))
	}
	f.splitter.Refresh()
}

// TakeKey implements field.Keyboard.
func (f *Field) TakeKey(name fyne.KeyName) bool {
	// The box for typing a move is under the strip.
	if (name == fyne.KeyReturn || name == fyne.KeyEnter) && f.splitter.Visible() {
		f.Cancel()
	}
	count, err := strconv.Atoi(string(name))
	return err == nil && f.SplitAt(count)
}

// Keys implements field.Field.
func (f *Field) Keys() [][2]string {
	return append(f.Field.Keys(), [2]string{words.Say("1 to 9"), words.Say("Move so many of the tower")})
}
