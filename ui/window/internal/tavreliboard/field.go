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
	"rookery/ui/window/internal/chessboard"
	"rookery/ui/window/internal/match/field"
	"rookery/ui/window/internal/notice"
)

// A Field is the chess board with Tavreli's towers.
type Field struct {
	*chessboard.Field
	match field.Match
}

var (
	_ field.Keyboard = (*Field)(nil)
	_ field.Amender  = (*Field)(nil)
)

// NewField makes the board of a match.
func NewField(m field.Match) *Field {
	f := &Field{Field: chessboard.NewField(m), match: m}
	f.OnSelect = m.ShowPanel
	f.OnRefuse = func(move string) {
		if _, err := towersOf(m.Shown).Parse(move); err != nil {
			m.Banner.Warn(errors.New(boardwords.Named(words.Explain(err), m.Settings().ChessNames)))
		}
	}
	return f
}

func towersOf(ply *lockstep.Ply) *tavreli.Game { return ply.Step.Next.(*tavreli.Game) }

// Tally implements field.Field.
func (f *Field) Tally(side engine.Side) field.Tally {
	count := towersOf(f.match.Shown).Prisoners(side)
	if count == 0 {
		return field.Tally{}
	}
	return field.Tally{Words: words.Count(count, "holds %d prisoner", "holds %d prisoners")}
}

// Amend tells of the selected tower, and asks whether two taps were meant to stack.
func (f *Field) Amend(n *notice.Notice) {
	tower, moving := f.Tower()
	if len(tower) == 0 {
		return
	}
	text := f.towerWords(tower, moving)
	if from, to, offered := f.Stacking(); offered {
		text = words.Say("Move this one, or stack %v on %v?", from, to)
		if n.Routine {
			n.Actions = []notice.Action{notice.Primary(words.Say("Stack"), f.Stack), notice.Plain(words.Say("Cancel"), f.Cancel)}
		}
	}
	if n.Task {
		n.Title = text
	} else {
		n.Detail = cmp.Or(n.Detail, text)
	}
}

func (f *Field) towerWords(tower []tavreli.Piece, moving int) string {
	name := func(depth int) string { return boardwords.BothNames(tower[depth], f.match.Settings().ChessNames) }
	switch {
	case len(tower) == 1:
		return notice.Capitalised(name(0))
	case moving == 0:
		return words.Count(len(tower), "A tower of %d, under a %s.", "A tower of %d, under a %s.", name(0))
	case moving == len(tower):
		return words.Say("It moves as a %s. In the column, tap the lowest piece that is to move.", name(0))
	}
	return words.Say("Moving %d of %d uncovers a %s.", moving, len(tower), name(moving))
}

// TakeKey implements field.Keyboard.
func (f *Field) TakeKey(name fyne.KeyName) bool {
	if _, _, offered := f.Stacking(); offered && name == fyne.KeySpace {
		f.Stack()
		return true
	}
	count, err := strconv.Atoi(string(name))
	return err == nil && f.SplitAt(count)
}

// Keys implements field.Field.
func (f *Field) Keys() [][2]string {
	return append(f.Field.Keys(), [2]string{words.Say("1 to 9"), words.Say("Move so many of the tower")},
		[2]string{words.Say("Space"), words.Say("Stack the two that were tapped")})
}
