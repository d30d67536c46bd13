package projector

import (
	"unicode/utf8"

	"fyne.io/fyne/v2"

	"rookery/lockstep/tourney"
	"rookery/ui/window/internal/look"
)

// linesToAScreen is how many lines of the smallest text would fill it, so that it reads from as far at any resolution.
const linesToAScreen = 24

func (p *Screen) arrange(size fyne.Size) {
	const leastLine = 24
	line := look.Whole(max(leastLine, min(size.Height, size.Width*9/16)/linesToAScreen))
	p.standings.least, p.pairings.least, p.bracket.Line = line, line, look.Whole(0.85*line)
	free := look.Rect(gap, gap, size.Width-2*gap, size.Height-2*gap)
	p.arrangeHeader(free.Top(max(look.Touch, 2.3*line), gap), line)
	look.SetVisible(p.announcement, p.announcement.Content != "")
	if p.announcement.Visible() {
		p.announcement.Sized(look.Whole(0.8 * line)).Lines(3)
		free.Top(look.HeightAt(p.announcement, free.Width), gap).Holds(p.announcement)
	}
	started := len(p.state.Played) > 0
	running, tree := started && !p.state.Over, started && p.state.Format == tourney.Knockout
	look.SetVisible(p.podium.Container, started && p.state.Over)
	look.SetVisible(p.pairings.Container, running)
	look.SetVisible(p.boards.Container, running && len(p.boards.tiles) > 0)
	look.SetVisible(p.bracket.Container, tree)
	look.SetVisible(p.standings.Container, !tree)

	// take gives a share of the whole from the left, or on a tall screen from the top.
	whole := free
	take := func(share float32) look.Region {
		if whole.Width > whole.Height {
			return free.Left(look.Whole(share*whole.Width), gap)
		}
		return free.Top(look.Whole(share*whole.Height), gap)
	}
	switch {
	case !started:
		look.SetVisible(p.poster.Container, p.poster.url != "")
		if p.poster.Visible() {
			take(0.55).Holds(p.poster.Container)
		}
	case p.state.Over:
		take(0.56).Holds(p.podium.Container)
		p.poster.takeFrom(&free)
	case p.boards.Visible():
		pairings := take(0.39)
		p.boards.arrange(take(0.28))
		p.poster.takeFrom(map[bool]*look.Region{true: &pairings, false: &free}[tree])
		pairings.Holds(p.pairings.Container)
	default:
		pairings := take(map[bool]float32{true: 0.42, false: 0.58}[tree])
		p.poster.takeFrom(map[bool]*look.Region{true: &pairings, false: &free}[tree])
		pairings.Holds(p.pairings.Container)
	}
	free.Holds(p.standings.Container)
	free.Holds(p.bracket.Container)
}

func (p *Screen) arrangeHeader(free look.Region, line float32) {
	const roomForPhones, roomForFull = 1000, 700
	look.SetVisible(p.phones, p.poster.url == "" && free.Width >= roomForPhones)
	look.SetVisible(p.full, !p.config.OnPhone && free.Width >= roomForFull)
	top := look.Whole(free.Y + (free.Height-look.Touch)/2)
	look.Place(p.back, free.Left(look.Touch, look.Gap).X, top, look.Touch, look.Touch)
	for _, button := range []*look.Button{p.full, p.phones} {
		if width := button.MinSize().Width + look.Margin; button.Visible() {
			look.Place(button, free.Right(width, look.Gap).X, top, width, look.Touch)
		}
	}
	look.SetVisible(p.large, p.large.Content != "")
	if p.large.Visible() {
		// Its width follows from its length, or the title would shift at each second.
		letters := 0.42 * float32(utf8.RuneCountInString(p.large.Content)+1)
		height := look.Whole(min(free.Height, 0.5*free.Width/letters))
		place := free.Right(letters*height, 0)
		p.large.Fills(look.Rect(place.X, place.Y+(place.Height-height)/2, place.Width-gap, height))
	}
	p.progress.Fills(free.Bottom(look.Whole(0.85*line), 0))
	p.title.Fills(free)
}
