// Package bracket draws a knockout's ties as a tree. It knows no screen.
package bracket

import (
	"math/bits"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/person"
	"rookery/ui/window/internal/look"
)

// In lines of text: a tie's height with the gap under it, and a round's least width.
const tieLines, roundLines = 2.4, 6.5

// A Bracket shows as many rounds as fit, up to the final, but always the current one. Ties that do not fit go on
// further pages.
type Bracket struct {
	*fyne.Container
	// Line is the least height of a line of text.
	Line float32
	Page int

	state                  *tourney.Tournament
	rounds                 [][]tourney.Tie
	names                  person.Namer
	patches, texts         *fyne.Container
	usedPatches, usedTexts int
}

// New makes an empty one.
func New(line float32) *Bracket {
	b := &Bracket{Line: line, patches: container.NewWithoutLayout(), texts: container.NewWithoutLayout()}
	b.Container = look.Custom(func() fyne.Size { return fyne.Size{} }, b.arrange, b.patches, b.texts)
	return b
}

// Show takes a state.
func (b *Bracket) Show(state *tourney.Tournament, names person.Namer) {
	b.state, b.rounds, b.names = state, state.Bracket(), names
	b.arrange(b.Size())
}

// Whole is the size at which all of it shows.
func (b *Bracket) Whole() fyne.Size {
	if len(b.rounds) == 0 {
		return fyne.Size{}
	}
	return fyne.NewSize(float32(len(b.rounds))*roundLines*b.Line+1, (1+tieLines*float32(len(b.rounds[0])))*b.Line+1)
}

func (b *Bracket) arrange(size fyne.Size) {
	b.patches.Resize(size)
	b.texts.Resize(size)
	b.usedPatches, b.usedTexts = 0, 0
	if len(b.rounds) > 0 && size.Height > (1+tieLines)*b.Line {
		b.draw(size)
	}
	for _, o := range slices.Concat(b.patches.Objects[b.usedPatches:], b.texts.Objects[b.usedTexts:]) {
		look.SetVisible(o, false)
	}
}

func (b *Bracket) draw(size fyne.Size) {
	fit := max(1, min(len(b.rounds), int(size.Width/(roundLines*b.Line))))
	first := min(len(b.state.Played)-1, len(b.rounds)-fit)
	count := min(len(b.rounds[first]), 1<<(bits.Len(uint((size.Height-b.Line)/(tieLines*b.Line)))-1))
	page := b.Page % (len(b.rounds[first]) / count)
	fit = min(fit, bits.Len(uint(count)))
	width := size.Width / float32(fit)
	line := look.Whole(min(1.6*b.Line, size.Height/(1+tieLines*float32(count)), width/roundLines))
	for round := range fit {
		column := look.Rect(float32(round)*width, 0, width, size.Height)
		b.write(column.Top(line, 0), describe.Round(b.state, first+round+1), look.Muted, fyne.TextAlignLeading)
		shown, gap := count>>round, line/2
		height := column.Height / float32(shown)
		for _, k := range b.rounds[first+round][page*shown:][:shown] {
			middle := column.Top(height, 0).Y + height/2
			box := look.Rect(column.X, look.Whole(middle-line), width-gap, 2*line)
			b.drawTie(box, k)
			if round > 0 {
				// The two ties before it lead here.
				b.paint(look.Rect(column.X-gap/2, middle-height/4, 2, height/2), look.Muted)
				b.paint(look.Rect(column.X-gap/2, middle-1, gap/2, 2), look.Muted)
			}
			if round+1 < fit {
				b.paint(look.Rect(column.X+width-gap, middle-1, gap/2+2, 2), look.Muted)
			}
		}
	}
}

func (b *Bracket) drawTie(box look.Region, k tourney.Tie) {
	b.paint(box, theme.ColorNameButton)
	line := box.Height / 2
	for i, player := range k.Players {
		row, colour := box.Top(line, 0), theme.ColorNameForeground
		switch {
		case player == lockstep.Key{}:
			continue
		case k.Settled && k.Winner != player:
			colour = look.Muted
		}
		row.Left(line/4, 0)
		row.Right(line/4, 0)
		if k.Scored {
			b.write(row.Right(line, 0), k.Points[i].String(), colour, fyne.TextAlignTrailing)
		}
		b.write(row, b.names.Name(person.In(b.state, player)), colour, fyne.TextAlignLeading)
	}
}

func (b *Bracket) paint(at look.Region, colour fyne.ThemeColorName) {
	if b.usedPatches == len(b.patches.Objects) {
		b.patches.Add(look.NewPatch(colour, look.Tight))
	}
	patch := b.patches.Objects[b.usedPatches].(*look.Patch)
	b.usedPatches++
	patch.Set(colour)
	at.Holds(patch)
	look.SetVisible(patch, true)
}

func (b *Bracket) write(at look.Region, content string, colour fyne.ThemeColorName, align fyne.TextAlign) {
	if b.usedTexts == len(b.texts.Objects) {
		b.texts.Add(look.Body(""))
	}
	text := b.texts.Objects[b.usedTexts].(*look.Text)
	b.usedTexts++
	text.Align = align
	text.Fills(at)
	text.SetIn(content, colour)
	look.SetVisible(text, true)
}
