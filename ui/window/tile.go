package window

import (
	"fyne.io/fyne/v2"

	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

// A tile is the board and the players of a watched match, without the rest of its screen.
type tile struct {
	*fyne.Container
	match  *matchScreen
	result *look.Text
}

const resultLine, leastTileBoard, leastTileWidth = 20, 160, 280

func newTile(m *matchScreen) *tile {
	t := &tile{match: m, result: look.Body("").Lines(1).Centred()}
	parts := []fyne.CanvasObject{m.strips[0].box, m.strips[1].box, t.result, m.board}
	for _, pocket := range m.pockets {
		parts = append(parts, pocket)
	}
	if m.rack != nil {
		parts = append(parts, m.rack)
	}
	t.Container = look.Custom(t.result.MinSize, t.arrange, parts...)
	return t
}

// around is the height that all but the board takes.
func (t *tile) around() float32 {
	height := 2*slimStrip + resultLine + 2*pocketRoom(len(t.match.pockets) > 0)
	if t.match.rack != nil {
		height += rackHeight
	}
	return height
}

func (t *tile) sideIn(width, height float32) float32 { return whole(min(width, height-t.around())) }

func (t *tile) arrange(size fyne.Size) {
	m, side := t.match, t.sideIn(size.Width, size.Height)
	width := min(size.Width, max(side, leastTileWidth))
	column := region{whole((size.Width - width) / 2), whole((size.Height - side - t.around()) / 2), width, side + t.around()}
	if m.rack != nil {
		column.top(rackHeight, 0).holds(m.rack)
	}
	column.bottom(resultLine, 0).holds(t.result)
	m.player(1, column.top, slimStrip, 0, true)
	m.player(0, column.bottom, slimStrip, 0, true)
	look.Place(m.board, whole((size.Width-side)/2), column.y, side, side)
}

func (t *tile) showResult() {
	if result := t.match.table.View().Result; result.Over() {
		t.result.Set(app.ResultWords(result))
	}
}
