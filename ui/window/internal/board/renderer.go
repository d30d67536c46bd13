package board

import (
	"image"
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/tavreli"
	"rookery/ui/window/internal/art"
	"rookery/ui/window/internal/look"
)

var (
	lastMoveTint = color.NRGBA{0xf2, 0xc9, 0x3c, 0x80}
	selectedTint = color.NRGBA{0xf2, 0x80, 0x14, 0xa8} // which makes neither colour of square look like the other
	targetTint   = color.NRGBA{0x17, 0x5c, 0x3c, 0x70}
	premoveTint  = color.NRGBA{0x2b, 0x62, 0xd9, 0x88}
	checkGlow    = color.NRGBA{0xf0, 0x18, 0x10, 0xff}
	veil         = color.NRGBA{0x10, 0x14, 0x16, 0xa8}
)

// renderer draws the board afresh from its state. It reuses its objects, because each holds a texture.
type renderer struct {
	look.Parts
	board  *Board
	side   float32 // of a square
	pixels int

	squares     canvas.Image
	coordinates look.Coordinates
	glow        *canvas.RadialGradient
	pieces      [64]canvas.Image
	extras      look.Pool[canvas.Image]
	tints       look.Pool[canvas.Rectangle]
	marks       look.Pool[canvas.Circle]

	hill   canvas.Rectangle
	finish *canvas.Image
	badges look.Pool[badge]
	slabs  look.Pool[canvas.Rectangle]
	checks [2]badge

	arrows      canvas.Image
	drawnArrows []arrow
	drawnFor    [2]int // the pixels and the side at the bottom
}

func newRenderer(b *Board) *renderer {
	faded := checkGlow
	faded.A = 0
	return &renderer{
		board: b, glow: canvas.NewRadialGradient(checkGlow, faded),
	}
}

func (*renderer) MinSize() fyne.Size { return fyne.NewSquareSize(8 * 20) }
func (r *renderer) Layout(fyne.Size) { r.Refresh() }

func (r *renderer) Refresh() {
	b := r.board
	r.side = b.SquareSide()
	r.pixels, _ = b.squarePixels()
	r.Parts = nil
	r.extras.Reset()
	r.tints.Reset()
	r.marks.Reset()
	r.badges.Reset()
	r.slabs.Reset()
	r.cover(look.Squares(&r.squares))
	if b.state.Game != nil {
		r.drawGoal()
		if b.Scenery != nil {
			r.Parts = append(r.Parts, b.Scenery.Under()...)
		}
		r.drawTints()
		r.Parts = append(r.Parts, r.coordinates.Lay(fyne.Position{}, r.side, b.state.Bottom == engine.Black)...)
		r.drawTargets()
		r.drawForced()
		if b.plain == nil {
			r.drawTowers()
		} else {
			r.drawPieces()
			r.drawChecks()
		}
		r.drawBlast()
		if b.Scenery != nil {
			r.Parts = append(r.Parts, b.Scenery.Over()...)
		}
		r.drawArrows()
		r.drawSplitter()
		r.drawHand()
		r.drawPromotion()
	}
	for _, pocket := range b.Pockets {
		if pocket.Visible() {
			pocket.Refresh()
		}
	}
	canvas.Refresh(b)
}

func (r *renderer) cover(o fyne.CanvasObject) { r.put(o, fyne.NewSquareOffsetPos(4*r.side), 8) }

// put draws an object over those before it, given its centre and its side in squares.
func (r *renderer) put(o fyne.CanvasObject, centre fyne.Position, squares float32) {
	side := squares * r.side
	look.Place(o, centre.X-side/2, centre.Y-side/2, side, side)
	r.Parts = append(r.Parts, o)
}

func (r *renderer) tint(s chess.Square, colour color.Color) {
	if s >= chess.NoSquare {
		return
	}
	patch := r.tints.Next()
	patch.FillColor = colour
	r.put(patch, r.board.Centre(s), 1)
}

func (r *renderer) drawTints() {
	b := r.board
	if len(b.state.Last) > 0 {
		if slide, _, ok := slideIn(b.state.Last[0]); ok {
			r.tint(slide.From, lastMoveTint)
			r.tint(slide.To, lastMoveTint)
		}
	}
	for s := range chess.NoSquare {
		if slices.ContainsFunc(b.premoves, func(p step) bool { return p.from == s || p.to == s }) {
			r.tint(s, premoveTint)
		}
	}
	if b.selected != chess.NoSquare {
		r.tint(b.selected, r.unlessWaiting(selectedTint))
		if under := b.squareAt(b.hand.at); b.hand.dragging && b.reaches(b.selected, under) {
			r.tint(under, r.unlessWaiting(selectedTint))
		}
	}
	if b.heightOf(b.inspected) > 0 {
		r.tint(b.inspected, goalTint)
	}
	if king := b.state.Game.Checked(); king != chess.NoSquare {
		r.put(r.glow, b.Centre(king), 1.3)
	}
}

func (r *renderer) accent() color.Color { return r.unlessWaiting(targetTint) }

func (r *renderer) unlessWaiting(tint color.Color) color.Color {
	if r.board.state.CanMove {
		return tint
	}
	return premoveTint
}

func (r *renderer) drawTargets() {
	b := r.board
	// A piece may be dropped in advance almost anywhere, so dots would say nothing.
	if b.selected > chess.NoSquare && !b.state.CanMove {
		return
	}
	for s := range chess.NoSquare {
		if b.promoting != nil || !b.reaches(b.selected, s) || b.isOwn(s) && !b.castles(b.selected, s) && !b.builds() {
			continue
		}
		move, _ := b.find(step{from: b.selected, to: s, count: b.split})
		mark := r.marks.Next()
		if b.pieces[s].Role != chess.NoRole || move.Captures {
			mark.FillColor, mark.StrokeColor, mark.StrokeWidth = color.Transparent, r.accent(), r.side/11
			r.put(mark, b.Centre(s), 0.98)
		} else {
			mark.FillColor, mark.StrokeColor, mark.StrokeWidth = r.accent(), color.Transparent, 0
			r.put(mark, b.Centre(s), 0.3)
		}
	}
}

func (r *renderer) drawPiece(
	picture *canvas.Image, piece chess.Piece, centre fyne.Position, squares float32, faded float64,
) {
	state := r.board.state
	bitmap := Picture(piece, int(float32(r.pixels)*squares), state.UpsideDown && piece.Side != state.Bottom)
	picture.Translucency = faded
	r.put(picture, centre, squares)
	look.SetBitmap(picture, bitmap)
}

func (r *renderer) drawPieces() {
	b := r.board
	for _, victim := range b.motion.victims {
		r.drawPiece(r.extras.Next(), victim.Piece, b.Centre(victim.At), 1, float64(b.motion.progress))
	}
	// Pieces on their way pass over those at rest.
	for _, wanted := range []bool{false, true} {
		for s := range chess.NoSquare {
			centre, sliding := b.pieceCentre(s)
			if b.pieces[s].Role == chess.NoRole || sliding != wanted {
				continue
			}
			faded := 0.0
			if s == b.selected && (b.hand.dragging || b.promoting != nil) {
				faded = 0.7
			}
			r.drawPiece(&r.pieces[s], b.pieces[s], centre, 1, faded)
		}
	}
}

func (r *renderer) drawArrows() {
	b := r.board
	arrows := slices.Clone(b.arrows)
	if from, to, offered := b.Stacking(); offered {
		arrows = append(arrows, arrow{from, to})
	}
	if b.sketch != nil {
		arrows = append(arrows, *b.sketch)
	}
	if len(arrows) == 0 {
		return
	}
	r.cover(&r.arrows)
	if drawnFor := [2]int{r.pixels, int(b.state.Bottom)}; drawnFor != r.drawnFor || !slices.Equal(arrows, r.drawnArrows) {
		r.drawnArrows, r.drawnFor = arrows, drawnFor
		look.SetBitmap(&r.arrows, b.drawArrows(arrows, r.pixels))
	}
}

func (r *renderer) drawHand() {
	b := r.board
	at, squares := b.hand.at, float32(1)
	if b.hand.finger != nil {
		at, squares = at.SubtractXY(0, r.side), 1.5
	}
	switch {
	case !b.hand.dragging:
	case b.plain == nil:
		r.drawTower(b.towers[b.selected][:b.split], 0, at, squares)
	default:
		r.drawPiece(r.extras.Next(), b.pieces[b.selected], at, squares, 0)
	}
}

func (r *renderer) drawPromotion() {
	b := r.board
	if b.promoting == nil {
		return
	}
	shade := r.tints.Next()
	shade.FillColor = veil
	r.cover(shade)
	side, to := b.pieces[b.promoting.from].Side, b.promoting.to
	for i, role := range b.promotionRoles() {
		s := chess.SquareAt(to.File(), to.Rank()^i)
		r.tint(s, art.Current().Board.Light)
		r.drawPiece(r.extras.Next(), chess.Piece{Side: side, Role: role}, b.Centre(s), 1, 0)
	}
}

// Figure names a piece's drawing. The role after the king is Tavreli's helgi.
func Figure(piece chess.Piece) art.Figure {
	return art.Figure{Side: piece.Side, Name: tavreli.Kind(piece.Role).ChessName()}
}

// Picture is a piece as a square bitmap, which must not be changed.
func Picture(piece chess.Piece, pixels int, upsideDown bool) *image.RGBA {
	return art.Piece(Figure(piece), pixels, upsideDown)
}
