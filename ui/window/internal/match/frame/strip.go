package frame

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"rookery/engine"
	"rookery/ui/internal/describe"
	"rookery/ui/window/internal/art"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match/field"
)

// A Strip is one player: side, name, captured material and clock.
type Strip struct {
	Box        *fyne.Container
	name, lead *look.Text
	clock      *look.Text
	face       *look.Plate
	pieces     *fyne.Container
	shown      []art.Figure // the side's king, and then what it has won
}

const (
	badgeSide  = 34
	trophySide = 18
	trophyStep = 14
	trophyRoom = 84 // past this the pieces overlap more, so that they never reach the clock
	clockWidth = 104
)

func newStrip() *Strip {
	s := &Strip{
		name: look.Strong("").Lines(1), lead: look.Small("").Lines(1), clock: look.Heading("").Lines(1).Centred(),
		face: look.NewPlate(look.Surface), pieces: container.NewWithoutLayout(),
	}
	s.face.Hide()
	s.Box = look.Custom(func() fyne.Size { return fyne.NewSize(0, slimStrip) },
		s.arrange, s.pieces, s.name, s.lead, s.face, s.clock)
	return s
}

func (s *Strip) arrange(size fyne.Size) {
	const left = badgeSide + 12
	right, top := size.Width, float32(13)
	if s.face.Visible() {
		right -= clockWidth + 4
	}
	wordsAt := float32(left)
	if len(s.shown) > 1 {
		wordsAt += s.trophiesWidth() + 4
	}
	if len(s.shown) > 1 || s.lead.Content != "" {
		top = 3
	}
	// A slim strip loses its margins, and its two lines close up.
	trim := (stripHeight - size.Height) / 2
	if top > 3 {
		top -= trim
	} else {
		top -= trim * 0.8
	}
	look.Place(s.pieces, 0, -trim, size.Width, stripHeight)
	look.Place(s.name, left, top, right-left, 22)
	look.Place(s.lead, wordsAt, 26-1.4*trim, max(40, right-wordsAt), 18)
	look.Place(s.face, size.Width-clockWidth, max(1, 4-trim), clockWidth, size.Height-2*max(1, 4-trim))
	look.Place(s.clock, size.Width-clockWidth, 7-trim, clockWidth, 34)
}

func (s *Strip) step() float32 { return min(trophyStep, trophyRoom/float32(max(1, len(s.shown)-1))) }

func (s *Strip) trophiesWidth() float32 {
	return float32(max(0, len(s.shown)-2))*s.step() + trophySide + 4
}

// ShowTally draws the pieces on light patches, because Black's would vanish in the dark theme.
func (s *Strip) ShowTally(side engine.Side, now field.Tally) {
	won := now.Won
	shown := append([]art.Figure{{Side: side, Name: "king"}}, won...)
	if slices.Equal(shown, s.shown) && now.Words == s.lead.Content {
		return
	}
	s.lead.Set(now.Words)
	s.shown = shown
	var objects []fyne.CanvasObject
	add := func(o fyne.CanvasObject, x, y, width, height float32) {
		look.Place(o, x, y, width, height)
		objects = append(objects, o)
	}
	patch := func() fyne.CanvasObject { return &canvas.Rectangle{FillColor: art.LightSquare, CornerRadius: 6} }
	picture := func(p art.Figure, side int) fyne.CanvasObject { return look.Picture(art.Piece(p, 3*side, false), 0) }
	add(patch(), 4, 7, badgeSide, badgeSide)
	add(picture(shown[0], badgeSide), 4, 7, badgeSide, badgeSide)
	if len(won) > 0 {
		add(patch(), badgeSide+12, 26, s.trophiesWidth(), trophySide)
	}
	for i, piece := range won {
		add(picture(piece, trophySide), badgeSide+14+float32(i)*s.step(), 26, trophySide, trophySide)
	}
	look.Fill(s.pieces, objects...)
	s.arrange(s.Box.Size())
}

// ShowName never cuts the tail off a name.
func (s *Strip) ShowName(name, tail string) {
	s.name.Tail = tail
	s.name.Set(name)
}

// HideClock is for a match that has none.
func (s *Strip) HideClock() {
	if s.face.Visible() {
		s.face.Hide()
		s.clock.Set("")
		s.arrange(s.Box.Size())
	}
}

// ShowClock stresses a clock that runs, and one that is low.
func (s *Strip) ShowClock(left time.Duration, running bool) {
	face, digits := look.Surface, theme.ColorNameForeground
	switch low := left < describe.LowTime; {
	case running && low:
		face, digits = theme.ColorNameError, theme.ColorNameForegroundOnError
	case running:
		face, digits = theme.ColorNamePrimary, theme.ColorNameForegroundOnPrimary
	case low:
		digits = theme.ColorNameError
	}
	s.face.Set(face)
	s.clock.SetIn(describe.Clock(left), digits)
	if !s.face.Visible() {
		s.face.Show()
		s.arrange(s.Box.Size())
	}
}
