package frame

import (
	"image"
	"slices"
	"time"

	"rookery/ui/internal/boardwords"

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

// A Strip is one player: side, name, rating, link, captured material and clock. It grows with its height.
type Strip struct {
	Box          *fyne.Container
	name, rating *look.Text
	lead         *signRow
	leadPoints   float32
	clock        *look.Text
	face         *look.Patch
	link         *linkMark
	pane         *look.Pane
	pieces       *fyne.Container
	shown        []art.Figure // the side's king, and then what it has won
}

const (
	badgeSide  = 34
	trophySide = 18
	trophyStep = 14
	trophyRoom = 84 // past this the pieces overlap more, so that they never reach the clock
	clockWidth = 104
)

func newStrip(tapped func()) *Strip {
	s := &Strip{
		name: look.Strong(""), leadPoints: look.SmallPoints, rating: look.Small(""), clock: look.Heading("").Centred(),
		face: look.NewPatch(look.Surface, look.Gap), link: newLinkMark(), pane: look.NewPane(nil, tapped),
		pieces: container.NewWithoutLayout(),
	}
	s.lead = newSignRow(func(text *look.Text) { text.At(s.leadPoints).Colour = look.Muted })
	s.face.Hide()
	s.Box = look.Custom(func() fyne.Size { return fyne.NewSize(0, slimStrip) },
		s.arrange, s.pane, s.pieces, s.name, s.lead.box, s.rating, s.link.Container, s.face, s.clock)
	return s
}

func clockWidthIn(height float32) float32 {
	if height <= stripHeight {
		return clockWidth
	}
	return look.Whole(2.7 * height)
}

func (s *Strip) arrange(size fyne.Size) {
	const largest = 1.4
	// All but the clock is laid out as in a strip of the usual height, and then scaled.
	scale := min(max(1, size.Height/stripHeight), largest)
	free := look.Rect((badgeSide+12)*scale, 0, size.Width-(badgeSide+12)*scale, size.Height)
	s.pane.Resize(size)
	if s.face.Visible() {
		s.arrangeClock(free.Right(clockWidthIn(size.Height), look.Tight))
	}
	// A slim strip loses its margins, and its two lines close up.
	trim, spare := max(0, stripHeight-size.Height)/2, max(0, size.Height-stripHeight*scale)/2
	top, wordsAt := 13*scale+spare-trim, free.X
	if len(s.shown) > 1 {
		wordsAt += (s.trophiesWidth() + 4) * scale
	}
	if len(s.shown) > 1 || len(s.lead.shown) > 0 {
		top = 3*scale + spare - trim*0.8
	}
	look.Place(s.pieces, 0, spare-trim, size.Width, stripHeight*scale)
	s.arrangePieces(scale)
	s.arrangeName(look.Rect(free.X, look.Whole(top), free.Width, 22*scale), scale)
	s.leadPoints = look.Whole(look.SmallPoints * min(scale, 1.25))
	look.Place(s.lead.box, wordsAt, 26*scale+spare-1.4*trim, max(40, free.X+free.Width-wordsAt), 18*scale)
}

func (s *Strip) arrangeClock(r look.Region) {
	points := look.HeadingPoints
	if r.Height > stripHeight {
		points = look.Whole(0.62 * r.Height)
	}
	if len(s.clock.Content) > len("00:00.") {
		points = look.Whole(0.9 * points) // with hours
	}
	margin := min(look.Tight, max(1, (r.Height-stripHeight)/2+look.Tight))
	look.Place(s.face, r.X, margin, r.Width, r.Height-2*margin)
	height := s.clock.At(points).Natural().Height
	look.Place(s.clock, r.X, (r.Height-height)/2, r.Width, height)
}

// arrangeName makes a long name smaller, and then cuts it, rather than what follows it.
// The rating gives way only to a name's tail, which tells namesakes apart.
func (s *Strip) arrangeName(line look.Region, scale float32) {
	rating := s.rating.At(look.Whole(look.BodyPoints * scale)).Natural()
	room := line.Width
	if s.link.Visible() {
		room -= linkWidth + look.Gap
	}
	rated := room-rating.Width-look.Gap >= s.name.LeastWidth(look.StrongPoints)
	look.SetVisible(s.rating, rated)
	if rated {
		room -= rating.Width + look.Gap
	}
	points := look.Whole(look.StrongPoints * scale)
	full := s.name.At(points).Natural()
	name := s.name.At(max(look.StrongPoints, min(points, look.Whole(points*room/(full.Width+1))))).Natural()
	line.Y += look.Whole(0.7 * (full.Height - name.Height))
	line.Left(min(name.Width+1, room), look.Gap).Holds(s.name)
	if rated && s.rating.Content != "" {
		left := line.Left(rating.Width, look.Gap).X
		look.Place(s.rating, left, line.Y+0.7*(name.Height-rating.Height), rating.Width+1, rating.Height)
	}
	look.Place(s.link.Container, line.X, line.Y+look.Whole(0.75*name.Height)-linkHeight, linkWidth, linkHeight)
}

// arrangePieces places the king and then the trophies, each after its patch.
func (s *Strip) arrangePieces(scale float32) {
	for i, o := range s.pieces.Objects {
		r := look.Rect(badgeSide+14+float32(i-3)*s.step(), 26, trophySide, trophySide)
		switch i {
		case 0, 1:
			r = look.Rect(4, 7, badgeSide, badgeSide)
		case 2:
			r = look.Rect(badgeSide+12, 26, s.trophiesWidth(), trophySide)
		}
		look.Place(o, r.X*scale, r.Y*scale, r.Width*scale, r.Height*scale)
	}
}

func (s *Strip) step() float32 { return min(trophyStep, trophyRoom/float32(max(1, len(s.shown)-1))) }

func (s *Strip) trophiesWidth() float32 {
	return float32(max(0, len(s.shown)-2))*s.step() + trophySide + 4
}

// ShowTally draws the pieces on light patches, because Black's would vanish in the dark theme.
func (s *Strip) ShowTally(side engine.Side, now field.Tally) {
	won := now.Won
	shown := append([]art.Figure{{Side: side, Name: "king"}}, won...)
	lead := slices.Clip(now.Signs)
	if now.Words != "" {
		lead = append(lead, boardwords.Sign{Text: now.Words})
	}
	if slices.Equal(shown, s.shown) && slices.Equal(lead, s.lead.shown) {
		return
	}
	s.lead.set(lead)
	s.shown = shown
	var objects []fyne.CanvasObject
	for i, piece := range shown {
		if i < 2 {
			objects = append(objects, &canvas.Rectangle{FillColor: art.Boards()[0].Light, CornerRadius: 6})
		}
		objects = append(objects, figure(piece))
	}
	look.Fill(s.pieces, objects...)
	s.arrange(s.Box.Size())
}

func figure(piece art.Figure) fyne.CanvasObject {
	return look.Drawing(0, func(pixels int) image.Image { return art.Piece(piece, pixels, false) })
}

// ShowName never cuts the tail off a name. The rating may be empty.
func (s *Strip) ShowName(name, tail, rating string) {
	if name != s.name.Content || rating != s.rating.Content {
		s.name.Tail = tail
		s.name.Set(name)
		s.rating.Set(rating)
		s.arrange(s.Box.Size())
	}
}

// ShowLink marks the way to this player with up to three bars.
func (s *Strip) ShowLink(bars int) {
	s.link.set(bars)
	if !s.link.Visible() {
		s.link.Show()
		s.arrange(s.Box.Size())
	}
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
	length := len(s.clock.Content)
	s.clock.SetIn(describe.Clock(left), digits)
	if !s.face.Visible() || length != len(s.clock.Content) {
		s.face.Show()
		s.arrange(s.Box.Size())
	}
}

// HideLink is for any other player.
func (s *Strip) HideLink() { look.SetVisible(s.link.Container, false) }
