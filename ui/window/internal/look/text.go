package look

import (
	"sort"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Text is plain text with no padding. It never widens its container: it wraps, and past MaxLines it is cut.
// Nothing in it is read as markup, so it is safe for what other players write.
type Text struct {
	widget.BaseWidget
	Content  string
	Points   float32
	Style    fyne.TextStyle
	Colour   fyne.ThemeColorName
	Align    fyne.TextAlign
	Fixed    bool   // it has a place of a set height, and so does not follow the text size
	MaxLines int    // 0 for any number
	Tail     string // the end of the content, which is kept when the text is cut

	snug bool
}

func newText(content string, points float32, bold bool, colour fyne.ThemeColorName) *Text {
	t := &Text{Content: content, Points: points, Style: fyne.TextStyle{Bold: bold}, Colour: colour}
	t.ExtendBaseWidget(t)
	return t
}

// Heading is a screen's title.
func Heading(content string) *Text {
	return newText(content, HeadingPoints, true, theme.ColorNameForeground)
}

// Strong is the title of a card or a row.
func Strong(content string) *Text {
	return newText(content, StrongPoints, true, theme.ColorNameForeground)
}

// Body is ordinary text.
func Body(content string) *Text {
	return newText(content, BodyPoints, false, theme.ColorNameForeground)
}

// Small is lesser text.
func Small(content string) *Text { return newText(content, SmallPoints, false, Muted) }

// Lines limits the text's height.
func (t *Text) Lines(n int) *Text {
	t.MaxLines = n
	return t
}

// At gives one line a size that does not follow the text size.
func (t *Text) At(points float32) *Text {
	if t.Points != points || !t.Fixed {
		t.Points, t.Fixed, t.MaxLines = points, true, 1
		t.Refresh()
	}
	return t
}

// Snug makes one line smaller where that keeps it whole, as a label may be longer in another language.
func (t *Text) Snug() *Text {
	t.snug, t.MaxLines = true, 1
	return t
}

// fitted is the text in the size in which it is drawn.
func (t *Text) fitted() *Text {
	const least = 0.62
	if !t.snug || t.MaxLines != 1 || t.Natural().Width <= t.Size().Width {
		return t
	}
	for points := Whole(t.points()); points >= least*t.points(); points -= 0.5 {
		if measure(t.Content, points, t.Style).Width <= t.Size().Width {
			return &Text{Content: t.Content, Points: points, Fixed: true, Style: t.Style, MaxLines: 1}
		}
	}
	return t
}

// Fills puts one line in the middle of a region, in letters that suit its height.
func (t *Text) Fills(r Region) {
	t.At(Whole(r.Height * 0.6))
	height := min(r.Height, t.Natural().Height)
	Place(t, r.X, r.Y+Whole((r.Height-height)/2), r.Width, height)
}

// Sized gives it another size.
func (t *Text) Sized(points float32) *Text {
	if t.Points != points {
		t.Points = points
		t.Refresh()
	}
	return t
}

func (t *Text) points() float32 {
	if t.Fixed {
		return t.Points
	}
	return t.Points * theme.TextSize() / BodyPoints
}

// Natural is the size of the text on one line.
func (t *Text) Natural() fyne.Size {
	return fyne.NewSize(t.measure(t.Content).Width, t.measure("M").Height)
}

// LeastWidth is that of one line of that size, when it is cut as short as it can be.
func (t *Text) LeastWidth(points float32) float32 {
	first, _ := utf8.DecodeRuneInString(t.Content)
	return min(measure(t.Content, points, t.Style).Width, measure(string(first)+"…"+t.Tail, points, t.Style).Width)
}

// Centred centres each line.
func (t *Text) Centred() *Text {
	t.Align = fyne.TextAlignCenter
	return t
}

// Set changes the text, and repaints only if that changes anything.
func (t *Text) Set(content string) { t.SetIn(content, t.Colour) }

// SetIn changes the text and its colour.
func (t *Text) SetIn(content string, colour fyne.ThemeColorName) {
	if content != t.Content || colour != t.Colour {
		t.Content, t.Colour = content, colour
		t.Refresh()
	}
}

func (t *Text) measure(s string) fyne.Size { return measure(s, t.points(), t.Style) }

// fitting is how many of the runes fit in the width, and at least one.
func (t *Text) fitting(runes []rune, suffix string, width float32) int {
	return max(1, sort.Search(len(runes), func(n int) bool { return t.measure(string(runes[:n+1])+suffix).Width > width }))
}

func (t *Text) wrap(width float32) (lines []string) {
	for paragraph := range strings.Lines(t.Content) {
		rest := []rune(strings.TrimSuffix(paragraph, "\n"))
		for width > 0 && len(rest) > 1 && t.measure(string(rest)).Width > width {
			if len(lines)+1 == t.MaxLines {
				return append(lines, string(rest[:t.fitting(rest, "…"+t.Tail, width)])+"…"+t.Tail)
			}
			line := string(rest[:t.fitting(rest, "", width)])
			if space := strings.LastIndexByte(line, ' '); space > 0 {
				line = line[:space+1]
			} else if hyphen := strings.LastIndexByte(line, '-'); hyphen > 0 {
				line = line[:hyphen+1]
			}
			lines, rest = append(lines, strings.TrimSpace(line)), rest[utf8.RuneCountInString(line):]
		}
		lines = append(lines, string(rest))
		if len(lines) == t.MaxLines {
			break
		}
	}
	return lines
}

// Cut reports that some of the content does not show.
func (t *Text) Cut() bool {
	whole := Text{Content: t.Content, Points: t.fitted().points(), Fixed: true, Style: t.Style}
	return t.MaxLines > 0 && len(whole.wrap(t.Size().Width)) > t.MaxLines
}

// CreateRenderer implements fyne.Widget.
func (t *Text) CreateRenderer() fyne.WidgetRenderer {
	r := &textRenderer{text: t}
	r.Refresh()
	return r
}

type textRenderer struct {
	Parts
	text  *Text
	width float32
}

func (r *textRenderer) MinSize() fyne.Size {
	return fyne.NewSize(0, float32(len(r.Parts))*r.text.measure("M").Height)
}

func (r *textRenderer) Layout(size fyne.Size) {
	if size.Width != r.width {
		r.Refresh()
	}
}

func (r *textRenderer) Refresh() {
	t := r.text
	r.width = t.Size().Width
	height, old := t.measure("M").Height, r.Parts
	r.Parts = nil
	drawn, top := t.fitted(), float32(0)
	if drawn != t {
		top = Whole((height - drawn.measure("M").Height) / 2)
	}
	for i, content := range drawn.wrap(r.width) {
		line := &canvas.Text{}
		if i < len(old) {
			if reused, isText := old[i].(*canvas.Text); isText {
				line = reused
			}
		}
		line.Text = content
		line.Color = theme.Color(t.Colour)
		line.TextSize = drawn.points()
		line.TextStyle = t.Style
		line.Alignment = t.Align
		Place(line, 0, top+float32(i)*height, r.width, height-2*top)
		r.Parts = append(r.Parts, lettered(line))
	}
	canvas.Refresh(t)
}
