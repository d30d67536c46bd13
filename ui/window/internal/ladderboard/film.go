package ladderboard

import (
	"image"
	"image/color"
	"math"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/ladders"
	"rookery/ui/window/internal/art"
)

const (
	shortFilm = 600 * time.Millisecond
	longFilm  = 1900 * time.Millisecond
	// A weapon travels for this share of its film, and each explosion lasts for the rest.
	travel = 0.7
)

var (
	beamColours = [...]color.NRGBA{
		ladders.Rail: {0x2f, 0x7d, 0xff, 0xff}, ladders.Prism: {0xb0, 0x4d, 0xf5, 0xff},
		ladders.Star: {0xff, 0x7a, 0x14, 0xff},
	}
	shieldBlue = color.NRGBA{0x2f, 0x7d, 0xff, 0xff}
)

// A film animates what the chess board cannot. The state has already changed, so input never waits for it.
type film struct {
	events   []engine.Event
	progress float32
	hits     map[ladders.Square]float32 // when a weapon gets to each square
	longest  int                        // of the tanks' routes
	turned   map[turning]*image.RGBA
}

type turning struct {
	symbol           string
	pixels, quarters int
}

func (f *film) shows(events []engine.Event) bool {
	return len(events) > 0 && &events[0] == &f.events[0]
}

// shoot starts the film of an action, unless a lower floor's already shows it.
func (b *Board) shoot(events []engine.Event, lower []*film) *film {
	if i := slices.IndexFunc(lower, func(f *film) bool { return f != nil && f.shows(events) }); i >= 0 {
		return lower[i]
	}
	f := &film{events: events, hits: map[ladders.Square]float32{}, turned: map[turning]*image.RGBA{}}
	length := f.plan()
	if length == 0 {
		return nil
	}
	(&fyne.Animation{Duration: length, Curve: fyne.AnimationLinear, Tick: func(progress float32) {
		f.progress = progress
		if slices.Contains(b.films[:], f) {
			b.redraw()
		}
	}}).Start()
	return f
}

// plan times the hits, and gives the film's length, which is 0 if a plain move is all that there is to see.
func (f *film) plan() (length time.Duration) {
	for _, event := range f.events {
		if drive, ok := event.(ladders.Drive); ok {
			f.longest = max(f.longest, len(drive.Route))
		}
	}
	for _, event := range f.events {
		switch e := event.(type) {
		case ladders.Bombing:
			for _, s := range struck(e.Floor) {
				f.hits[s] = travel * (float32(s.Flat().File()) + 2.5) / 11
			}
			length = longFilm
		case ladders.Drive:
			for i, s := range e.Route {
				if when, seen := f.hits[s]; !seen || travel*float32(i)/float32(f.longest) < when {
					f.hits[s] = travel * float32(i) / float32(f.longest)
				}
			}
			length = longFilm
		case ladders.Beam, ladders.Muster, ladders.Collect, ladders.Appear, ladders.Seize:
			length = max(length, shortFilm)
		}
	}
	return length
}

func (f *film) draw(p *pen) {
	if f.progress >= 1 {
		return
	}
	_, moved := f.events[0].(ladders.Slide)
	for _, event := range f.events {
		switch e := event.(type) {
		case ladders.Death:
			if !moved {
				f.drawDeath(p, e.At, e.Piece)
			}
		case ladders.Wound:
			p.ring(e.At, 0.8+0.8*f.progress,
				fade(map[bool]color.NRGBA{false: danger, true: shieldBlue}[e.Shielded], f.progress))
		case ladders.Muster:
			p.ring(e.At, 1.6-f.progress, fade(gold, f.progress))
		case ladders.Collect:
			p.ring(e.At, 0.6+f.progress, fade(gold, f.progress))
		case ladders.Appear:
			p.ring(e.At, 1.6-f.progress, fade(danger, f.progress))
		case ladders.Seize:
			p.ring(e.At, 0.6+f.progress, fade(danger, f.progress))
		}
	}
	for _, event := range f.events {
		switch e := event.(type) {
		case ladders.Beam:
			f.drawBeam(p, e)
		case ladders.Bombing:
			f.drawBomber(p, e.Floor)
		case ladders.Drive:
			f.drawTank(p, e.Route)
		}
	}
}

func fade(colour color.NRGBA, share float32) color.NRGBA {
	colour.A = uint8(float32(colour.A) * (1 - share*share))
	return colour
}

func mix(from, to fyne.Position, share float32) fyne.Position {
	return from.AddXY((to.X-from.X)*share, (to.Y-from.Y)*share)
}

// beamArrives is the share of a shot's film after which it has its full length.
const beamArrives = 0.25

// drawDeath keeps a victim in place until the weapon gets to it.
func (f *film) drawDeath(p *pen, s ladders.Square, piece chess.Piece) {
	when, called := f.hits[s]
	lasts := float32(1 - travel)
	if !called {
		when, lasts = beamArrives, 1-beamArrives
	}
	if share := (f.progress - when) / lasts; share < 1 {
		p.piece(piece, s, float64(max(0, min(1, 3*share))))
		explode(p, s, share, 1.7)
	}
}

func explode(p *pen, s ladders.Square, share, squares float32) {
	if s.Floor() != p.floor || share < 0 || share >= 1 {
		return
	}
	for i, colour := range art.Flames {
		p.disc(p.centre(s), squares*(0.3+0.7*share)*(1-0.3*float32(i)), fade(colour, share))
	}
}

func (f *film) drawBeam(p *pen, beam ladders.Beam) {
	if beam.From.Floor() == p.floor {
		from := p.centre(beam.From)
		tip := mix(from, p.centre(beam.To), min(1, f.progress/beamArrives))
		p.line(from, tip, 0.2, fade(beamColours[beam.Kind], f.progress))
		p.line(from, tip, 0.07, fade(paper, f.progress))
	}
}

// vehicle draws a symbol that points up as one that heads along a step on screen.
func (f *film) vehicle(p *pen, symbol string, at fyne.Position, heading fyne.Delta, squares float32) {
	quarters := int(math.Round(math.Atan2(float64(heading.DX), float64(-heading.DY)) / (math.Pi / 2)))
	key := turning{symbol, p.pixels(squares), quarters}
	if f.turned[key] == nil {
		f.turned[key] = art.Tilted(art.Symbol(symbol, engine.White, key.pixels), float64(quarters)*math.Pi/2)
	}
	p.picture(f.turned[key], at, squares*1.2, 0)
}

func headingOf(from, to fyne.Position) fyne.Delta { return fyne.NewDelta(to.X-from.X, to.Y-from.Y) }

func (f *film) drawBomber(p *pen, floor ladders.Floor) {
	if floor != p.floor {
		return
	}
	rows := struck(floor)
	for _, s := range rows {
		explode(p, s, (f.progress-f.hits[s])/(1-travel), 1.1)
	}
	from, to := mix(p.centre(rows[0]), p.centre(rows[8]), 0.5), mix(p.centre(rows[7]), p.centre(rows[15]), 0.5)
	// It is drawn only over the board, so that it never covers what lies beside it.
	if share := (11*f.progress/travel - 1.5) / 7; 0 <= share && share <= 1 {
		f.vehicle(p, "bomber", mix(from, to, share), headingOf(from, to), 2)
	}
}

func (f *film) drawTank(p *pen, route []ladders.Square) {
	along := f.progress / travel * float32(f.longest)
	i := int(along)
	if i+1 >= len(route) || route[i].Floor() != p.floor {
		return
	}
	// A tank that is going through a ladder waits on it.
	from, to := p.centre(route[i]), p.centre(route[i])
	if route[i+1].Floor() == p.floor {
		to = p.centre(route[i+1])
	}
	f.vehicle(p, "tracks", mix(from, to, along-float32(i)), headingOf(p.centre(route[0]), p.centre(route[1])), 0.9)
}
