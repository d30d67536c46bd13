// Package editor is the screen on which a position of a chess game or Tavreli is set up. It knows no other screen.
package editor

import (
	"image"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/games"
	"rookery/engine/tavreli"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/sketch"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/art"
	"rookery/ui/window/internal/board"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/notice"
)

// A Screen builds the page.
type Screen struct {
	Nav     nav.Navigator
	Back    func(games.Entry)
	Analyse func(games.Entry, engine.Setup)
	Play    func(game games.Entry, position string, opponent home.Opponent)
}

// The tools that are not a piece's letter.
const moving, erasing = "", "-"

// A desk is one visit to the screen.
type desk struct {
	game    games.Entry
	now     sketch.Sketch
	earlier []sketch.Sketch
	changed func()

	board    *board.Board
	bottom   engine.Side
	tool     string
	stacking bool // a piece goes on top of what is there
}

// Open begins from a position, or from the usual start if that is empty or unreadable.
func (s *Screen) Open(game games.Entry, position string) {
	start, err := sketch.Parse(game, position)
	if err != nil {
		start = sketch.Start(game)
	}
	d := &desk{game: game, now: start, board: board.New(), bottom: start.Turn}
	form := newForm(d, s)
	var page fyne.CanvasObject
	pieces := look.Column(look.Gap, d.boardPart(func() float32 { return page.Size().Height - 2*look.Gap }), d.palette())
	page = look.Page(look.Grid(look.HalfPage, look.Margin, pieces, form.content))
	d.changed = func() {
		d.draw()
		form.show()
		page.Refresh()
	}
	bar := nav.Bar(func() { s.Back(game) }, words.Say("Set up a position"))
	s.Nav.Open(nav.Page{Content: nav.Under(bar, page)})
	d.changed()
}

func (d *desk) hasTowers() bool { return d.game.Family == games.Tavreli }

func (d *desk) draw() {
	d.board.Set(board.State{
		Game: board.Diagram(d.now.Squares, d.hasTowers()), Premover: engine.Nobody, Bottom: d.bottom,
	}, nil, false)
}

func (d *desk) set(next sketch.Sketch) {
	if next != d.now {
		d.earlier, d.now = append(d.earlier, d.now), next
	}
	d.board.Select(chess.NoSquare)
	d.changed()
}

func (d *desk) undo() {
	last := len(d.earlier) - 1
	d.now, d.earlier = d.earlier[last], d.earlier[:last]
	d.changed()
}

func (d *desk) tap(square chess.Square) {
	at, picked := sketch.Square(square), d.board.Selected()
	switch {
	case d.tool == erasing:
		d.set(d.now.Put(at, ""))
	case d.tool != moving && d.stacking:
		d.set(d.now.Stack(at, d.tool))
	case d.tool != moving:
		d.set(d.now.Put(at, d.tool))
	case picked != chess.NoSquare:
		d.drop(picked, square)
	case d.now.Squares[at] != "":
		d.board.Select(square)
	}
}

func (d *desk) drop(from, to chess.Square) {
	if to == chess.NoSquare {
		d.set(d.now.Put(sketch.Square(from), ""))
		return
	}
	d.set(d.now.Move(sketch.Square(from), sketch.Square(to), d.stacking))
}

// boardPart is never taller than what can be seen at once, as a drag on it cannot scroll.
func (d *desk) boardPart(sight func() float32) fyne.CanvasObject {
	const widest = 560
	surface := &Surface{
		Board: d.board, tapped: d.tap, dropped: d.drop,
		erased:  func(at chess.Square) { d.set(d.now.Put(sketch.Square(at), "")) },
		pieceAt: func(at chess.Square) chess.Piece { return board.PieceOf(d.now.Squares[at]) },
	}
	surface.ExtendBaseWidget(surface)
	var side float32
	return look.Custom(func() fyne.Size { return fyne.NewSize(0, side) }, func(size fyne.Size) {
		side = max(0, min(widest, size.Width, sight()))
		for _, layer := range []fyne.CanvasObject{d.board, surface} {
			look.Place(layer, look.Whole((size.Width-side)/2), 0, side, side)
		}
	}, d.board, surface)
}

// palette has a row for each side. The first begins with Move, and the second with Erase.
func (d *desk) palette() fyne.CanvasObject {
	letters := "KQRBNP"
	if d.hasTowers() {
		letters += "H"
	}
	buttons := map[string]*look.Button{}
	choose := func(tool string) {
		d.tool = tool
		d.board.Select(chess.NoSquare)
		for other, button := range buttons {
			button.Choose(other == tool)
		}
		d.changed()
	}
	var rows []fyne.CanvasObject
	for side, first := range []string{moving, erasing} {
		tools := append([]string{first}, strings.Split([]string{letters, strings.ToLower(letters)}[side], "")...)
		var tiles []fyne.CanvasObject
		for _, tool := range tools {
			name, face := d.faceOf(tool)
			var tile fyne.CanvasObject
			tile, buttons[tool] = look.Tile(name, face, func() { choose(tool) })
			tiles = append(tiles, tile)
		}
		rows = append(rows, evenRow(tiles))
	}
	buttons[moving].Choose(true)
	return look.Column(look.Tight, rows...)
}

func (d *desk) faceOf(tool string) (name string, _ fyne.CanvasObject) {
	if tool == moving || tool == erasing {
		name = map[string]string{moving: words.Say("Move"), erasing: words.Say("Erase")}[tool]
		label := look.Small(name).At(look.SmallPoints).Centred().Snug()
		return name, look.Custom(func() fyne.Size { return fyne.Size{} }, func(size fyne.Size) {
			height := label.Natural().Height
			look.Place(label, 0, look.Whole((size.Height-height)/2), size.Width, height)
		}, label)
	}
	piece := board.PieceOf(tool)
	kind := words.Lookup(tavreli.Kind(piece.Role).ChessName())
	// A black piece would be lost on a dark button.
	paper := canvas.NewRectangle(art.Current().Board.Light)
	paper.CornerRadius = look.Tight
	picture := look.Drawing(look.Touch-2*look.Tight, func(pixels int) image.Image { return board.Picture(piece, pixels, false) })
	return words.Say("%[1]s %[2]s", describe.Side(piece.Side), kind), container.NewCenter(container.NewStack(paper, picture))
}

func evenRow(tiles []fyne.CanvasObject) fyne.CanvasObject {
	return look.Custom(func() fyne.Size { return fyne.NewSize(0, look.Touch) }, func(size fyne.Size) {
		step := (size.Width + 2) / float32(len(tiles))
		for i, tile := range tiles {
			look.Place(tile, look.Whole(float32(i)*step), 0, look.Whole(step-2), size.Height)
		}
	}, tiles...)
}

// buttons are those that change the whole board.
func (d *desk) buttons() cards.Item {
	actions := []notice.Action{
		notice.Plain(words.Say("Undo"), d.undo).OnlyIf(len(d.earlier) > 0),
		notice.Plain(words.Say("Usual start"), func() { d.set(sketch.Start(d.game)) }),
		notice.Plain(words.Say("Clear"), func() { d.set(d.now.Cleared()) }),
		notice.Plain(words.Say("Flip"), func() {
			d.bottom = d.bottom.Other()
			d.draw()
		}),
	}
	return cards.FlowItem(actions...)
}
