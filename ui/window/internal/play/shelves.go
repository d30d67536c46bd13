package play

import (
	"math"

	"fyne.io/fyne/v2"

	"rookery/engine/games"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/art"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/thread"
)

// shelves has every game as a picture, by family. Small families share a row.
type shelves struct {
	*fyne.Container
	covers   map[string]fyne.CanvasObject
	families []family
	height   float32
}

type family struct {
	title *look.Text
	tiles []fyne.CanvasObject
}

func newShelves(open func(games.Entry)) *shelves {
	s := &shelves{covers: map[string]fyne.CanvasObject{}}
	var objects []fyne.CanvasObject
	for kind, title := range [...]string{
		games.Chess: words.Say("Chess and its variants"), games.Flick: words.Say("Skill"),
		games.Tavreli: words.Say("Towers"), games.Ladders: words.Say("Ladder chess, on five floors"),
	} {
		f := family{title: look.Strong(title).Lines(1)}
		for _, entry := range games.All() {
			if entry.Family == games.Family(kind) {
				s.covers[entry.Name] = cards.Cover(entry.Name, 0)
				f.tiles = append(f.tiles, newTile(entry, s.covers[entry.Name], func() { open(entry) }))
			}
		}
		s.families, objects = append(s.families, f), append(append(objects, f.title), f.tiles...)
	}
	s.Container = look.Custom(func() fyne.Size { return fyne.NewSize(0, s.height) }, s.arrange, objects...)
	return s
}

// drawAhead has another core draw the pictures, once they are laid out. At the launch the window is being made meanwhile.
func (s *shelves) drawAhead(t *thread.Thread) {
	if fyne.CurrentDevice().IsBrowser() {
		return // it has only one, and draws those that are in sight
	}
	pixels := map[string]int{}
	for game, cover := range s.covers {
		pixels[game] = int(math.Round(float64(cover.Size().Width * look.PixelsPerUnit(s.Container))))
	}
	t.Go(func() {
		for game, side := range pixels {
			art.Cover(game, side)
		}
	})
}

func (s *shelves) arrange(size fyne.Size) {
	const leastTile, leastColumns = 100, 3
	columns := min(max(int((size.Width+look.Gap)/(leastTile+look.Gap)), leastColumns), len(s.families[0].tiles))
	var y float32
	for rest := s.families; len(rest) > 0; {
		count, cells := 1, len(rest[0].tiles)
		for ; count < len(rest) && cells+len(rest[count].tiles) <= columns; count++ {
			cells += len(rest[count].tiles)
		}
		// Families that nearly fill a row grow to fill it.
		if 3*cells < 2*columns || cells > columns {
			cells = columns
		}
		y = arrangeShelf(rest[:count], y, size.Width, cells) + look.Margin
		rest = rest[count:]
	}
	s.height = y - look.Margin
}

func arrangeShelf(families []family, top, whole float32, columns int) (bottom float32) {
	const between = look.Break - look.Gap
	step := (whole + look.Gap - between*float32(len(families)-1)) / float32(columns)
	width := look.Whole(step - look.Gap)
	var tallest, left float32
	for _, f := range families {
		for _, tile := range f.tiles {
			tallest = max(tallest, look.HeightAt(tile, width))
		}
	}
	for _, f := range families {
		line := f.title.Natural().Height
		look.Place(f.title, look.Whole(left), top, float32(min(len(f.tiles), columns))*step-look.Gap, line)
		for i, tile := range f.tiles {
			y := look.Whole(top + line + look.Gap + float32(i/columns)*(tallest+look.Gap))
			look.Place(tile, look.Whole(left+float32(i%columns)*step), y, width, tallest)
			bottom = y + tallest
		}
		left += float32(len(f.tiles))*step + between
	}
	return bottom
}

// newTile has the game's sentence too, once it is wide enough.
func newTile(entry games.Entry, cover fyne.CanvasObject, tapped func()) fyne.CanvasObject {
	const margin, sentenceFrom = 6, 140
	title := words.Lookup(entry.Title)
	name, sentence := look.Strong(title).Sized(look.BodyPoints), look.Small(words.Lookup(entry.Summary))
	sentence.Hide()
	text := look.Column(0, name, sentence)
	var height float32
	face := look.Custom(func() fyne.Size { return fyne.NewSize(0, height) }, func(size fyne.Size) {
		side := size.Width - 2*margin
		if roomy := size.Width >= sentenceFrom; roomy != sentence.Visible() {
			look.SetVisible(sentence, roomy)
			name.Sized(map[bool]float32{false: look.BodyPoints, true: look.StrongPoints}[roomy])
		}
		look.Place(cover, margin, margin, side, side)
		look.Place(text, margin, side+margin+look.Tight, side, look.HeightAt(text, side))
		height = side + 2*margin + look.Tight + text.Size().Height
	}, cover, text)
	tile, _ := look.Tile(title, face, tapped)
	return tile
}
