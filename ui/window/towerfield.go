package window

import (
	"cmp"
	"fmt"
	"strconv"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/engine/tavreli"
	"rookery/lockstep"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/board"
	"rookery/ui/window/internal/look"
)

// A towerField is the chess board with Tavreli's towers, and the strip that splits them.
type towerField struct {
	*chessField
	splitter *board.Splitter
}

func newTowerField(m *matchScreen) *towerField {
	f := &towerField{chessField: newChessField(m)}
	f.splitter, f.OnSelect = board.NewSplitter(f.Board), m.showPanel
	f.OnRefuse = func(move string) {
		if _, err := towersOf(m.shown).Parse(move); err != nil {
			m.refuseMove(err)
		}
	}
	return f
}

func (f *towerField) overlay() fyne.CanvasObject { return f.splitter }

func towersOf(ply *lockstep.Ply) *tavreli.Game { return ply.Step.Next.(*tavreli.Game) }

func (f *towerField) standing(side engine.Side) standing {
	switch count := towersOf(f.match.shown).Prisoners(side); count {
	case 0:
		return standing{}
	case 1:
		return standing{words: "holds 1 prisoner"}
	default:
		return standing{words: fmt.Sprintf("holds %d prisoners", count)}
	}
}

// amend also opens the strip, which lies over the panel. Warnings and offers must not be hidden by it.
func (f *towerField) amend(n *notice) {
	m, named := f.match, f.match.shell.home.Settings().Named
	tower, moving := f.Tower()
	offered := m.underWay() && len(m.view.Lanes[0].Offers) > 0 && moving == 0
	look.SetVisible(f.splitter, len(tower) > 1 && !offered)
	if len(tower) == 1 {
		n.detail = cmp.Or(n.detail, capitalised(named(app.PieceWords(tower[0]))))
	}
	switch {
	case len(tower) < 2:
		return
	case m.news != nil && m.news.alarming:
		f.splitter.Caption.Set(m.news.detail)
	case n.alarming:
		f.splitter.Caption.Set(cmp.Or(n.detail, n.title))
	case moving == 0:
		f.splitter.Caption.Set("From the top: " + named(app.TowerWords(tower)))
	case moving == 2 && len(tower) == 2:
		f.splitter.Caption.Set("Both move. Tap the top one to move it alone.")
	case moving == len(tower):
		f.splitter.Caption.Set(fmt.Sprintf("All %d move. Tap a piece to leave those under it.", moving))
	default:
		f.splitter.Caption.Set(named(fmt.Sprintf("Moving %d of %d uncovers the %s.", moving, len(tower), app.PieceWords(tower[moving]))))
	}
	f.splitter.Refresh()
}

func (f *towerField) key(name fyne.KeyName) bool {
	// The box for typing a move is under the strip.
	if (name == fyne.KeyReturn || name == fyne.KeyEnter) && f.splitter.Visible() {
		f.Cancel()
	}
	count, err := strconv.Atoi(string(name))
	return err == nil && f.SplitAt(count)
}

func (f *towerField) keys() [][2]string {
	return append(f.chessField.keys(), [2]string{"1 to 9", "Move so many of the tower"})
}
