package flickboard

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"fyne.io/fyne/v2/canvas"

	"rookery/engine/chess"
	"rookery/engine/flick"
	"rookery/ui/window/internal/art"
	"rookery/ui/window/internal/board"
	"rookery/ui/window/internal/look"
)

var (
	lifeColour  = color.NRGBA{0x4c, 0xd0, 0x6a, 0xff}
	dyingColour = color.NRGBA{0xff, 0x5a, 0x48, 0xff}
)

const (
	// tiltSteps is how many bitmaps lie between upright and flat, each way.
	tiltSteps = 5
	// A figure's picture is this many of its disc's radii wide, and stands this far above the disc's centre.
	figureSize = 2.45
	figureLift = 0.07
	// noBar is the life of a piece that shows none.
	noBar flick.Life = -1 << 14
)

// A figure is a piece as one frame shows it.
type figure struct {
	flick.Piece
	at    spot
	tilt  float64 // from -1, flat to the left, to 1
	faded float64
	life  flick.Life
}

// A pose is one bitmap of a piece.
type pose struct {
	piece      chess.Piece
	upsideDown bool
	tilt       int
}

// upright gives pieces as they are at rest. Kings have life bars if the game is in play.
func (r *renderer) upright(pieces []flick.Piece, game *flick.Game) []figure {
	figures := make([]figure, len(pieces))
	for i, p := range pieces {
		figures[i] = figure{Piece: p, at: r.board.spotOf(p.At), life: noBar}
		if p.Role == chess.King && game != nil && game.SetupTime() == 0 {
			figures[i].life = game.Life(p.ID.Side())
		}
	}
	return figures
}

func (r *renderer) sprite(p pose) *image.RGBA {
	if r.sprites[p] == nil {
		if p.tilt == 0 {
			r.sprites[p] = board.Picture(p.piece, int(figureSize*radius(p.piece.Role)*float64(r.pixels)), p.upsideDown)
		} else {
			r.sprites[p] = art.Tilted(r.sprite(pose{p.piece, p.upsideDown, 0}), float64(p.tilt)/tiltSteps*math.Pi/2)
		}
	}
	return r.sprites[p]
}

func (r *renderer) picture(picture *canvas.Image, bitmap *image.RGBA, centre spot, scale, fadedBy float64) {
	side := scale * float64(bitmap.Bounds().Dx()) / float64(r.pixels)
	picture.Translucency = fadedBy
	r.put(picture, centre, complex(side, side))
	look.SetBitmap(picture, bitmap)
}

func (r *renderer) poseOf(p flick.Piece, tilt float64) pose {
	state := r.board.state
	// It starts slowly, as a falling thing does.
	return pose{
		p.Figure(), state.UpsideDown && p.ID.Side() != state.Bottom,
		int(math.Round(tilt * math.Sqrt(math.Abs(tilt)) * tiltSteps)),
	}
}

// drawFigures draws each disc at its true size, with the piece upright on it.
func (r *renderer) drawFigures(figures []figure) {
	slices.SortStableFunc(figures, func(a, b figure) int { return cmp.Compare(imag(a.at), imag(b.at)) })
	for _, f := range figures {
		gone := 1 - (1-f.faded)*(1-0.55*math.Abs(f.tilt))
		r.circle(f.at, radius(f.Role), faded(art.Bases[f.ID.Side()], gone), 0.028, faded(look.Ink, gone))
	}
	for _, f := range figures {
		lift := complex(0, figureLift*(1-math.Abs(f.tilt)))
		p := r.poseOf(f.Piece, f.tilt)
		if p.upsideDown {
			lift = -lift
		}
		r.picture(&r.figures[f.ID], r.sprite(p), f.at-lift, 1, f.faded)
	}
	for _, f := range figures {
		if f.life > 0 || f.life == 0 && f.tilt == 0 {
			r.drawLife(f)
		}
	}
}

func (r *renderer) drawLife(king figure) {
	const width, height, border = 0.82, 0.14, 0.03
	centre := king.at + complex(0, radius(king.Role)+height/2-0.02)
	part := float64(king.life) / float64(flick.FullLife)
	colour := lifeColour
	// One solid hit takes about this much.
	if king.life <= 40 {
		colour = dyingColour
	}
	r.patch(centre, complex(width, height), height/2, faded(look.Ink, king.faded))
	full := width - 2*border
	if part > 0 {
		r.patch(centre-complex(full*(1-part)/2, 0), complex(max(full*part, border), height-2*border),
			min(height/2-border, full*part/2), faded(colour, king.faded))
	}
}

func (r *renderer) drawWarnings(figures []figure) {
	for _, f := range figures {
		if side := f.ID.Side(); f.Role == chess.King && len(r.board.threats[side]) > 0 {
			if r.warning == nil {
				r.warning = art.Warning(r.pixels * 42 / 100)
			}
			r.picture(&r.warnings[side], r.warning, f.at+complex(0.3, -0.3), 1, 0)
		}
	}
}

// drawCarried lifts the piece clear of a finger.
func (r *renderer) drawCarried(p flick.Piece) {
	at, scale := r.board.hand.at, 1.0
	if r.board.hand.finger != nil {
		at, scale = at-1i, 1.5
	}
	r.circle(at, scale*radius(p.Role), art.Bases[p.ID.Side()], 0.028, look.Ink)
	r.picture(&r.figures[flick.NoPiece], r.sprite(r.poseOf(p, 0)), at-complex(0, figureLift), scale, 0)
}
