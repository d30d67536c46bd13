package frame

import (
	"fyne.io/fyne/v2"

	"rookery/ui/window/internal/look"
)

// A Tile is the board and the players of a watched match, without the rest of its screen.
type Tile struct {
	*fyne.Container
	frame  *Frame
	Result *look.Text
}

const resultLine, leastTileBoard, leastTileWidth = 20, 160, 280

// NewTile takes its parts from a frame that is not shown itself.
func NewTile(m *Frame) *Tile {
	t := &Tile{frame: m, Result: look.Body("").Lines(1).Centred()}
	parts := []fyne.CanvasObject{m.Strips[0].Box, m.Strips[1].Box, t.Result, m.Board}
	for _, pocket := range m.pockets {
		parts = append(parts, pocket)
	}
	if m.rack != nil {
		parts = append(parts, m.rack)
	}
	t.Container = look.Custom(t.Result.MinSize, t.arrange, parts...)
	return t
}

// around is the height that all but the board takes.
func (t *Tile) around() float32 {
	height := 2*slimStrip + resultLine + 2*pocketRoom(len(t.frame.pockets) > 0)
	if t.frame.rack != nil {
		height += rackHeight
	}
	return height
}

// SideIn is how large the board would be in a tile of a size, and whether it could be read.
func (t *Tile) SideIn(width, height float32) (side float32, legible bool) {
	side = look.Whole(min(width, height-t.around()))
	return side, side >= leastTileBoard && width >= leastTileWidth
}

func (t *Tile) arrange(size fyne.Size) {
	m := t.frame
	side, _ := t.SideIn(size.Width, size.Height)
	width := min(size.Width, max(side, leastTileWidth))
	column := look.Rect(look.Whole((size.Width-width)/2),
		look.Whole((size.Height-side-t.around())/2), width, side+t.around())
	if m.rack != nil {
		column.Top(rackHeight, 0).Holds(m.rack)
	}
	column.Bottom(resultLine, 0).Holds(t.Result)
	m.player(1, column.Top, slimStrip, 0, true)
	m.player(0, column.Bottom, slimStrip, 0, true)
	look.Place(m.Board, look.Whole((size.Width-side)/2), column.Y, side, side)
}
