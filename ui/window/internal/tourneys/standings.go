package tourneys

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2/theme"

	"rookery/lockstep"
	"rookery/lockstep/attend"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/lockstep/tourney"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/person"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
)

func (p *page) standingItems() (items []cards.Item) {
	roll := p.showRoll()
	for _, s := range p.state.Standings() {
		title, detail := p.names.Name(person.In(p.state, s.Key)), standingWords(p.state, s)
		if len(p.state.Played) > 0 {
			title = fmt.Sprintf("%d. %s", s.Rank, title)
		}
		actions, points, presence := p.part.playerActions(s), s.Points.String(), roll[s.Key]
		items = append(items, cards.NewItem(fmt.Sprint(s.Key, title, detail, points, len(actions), presence == nil),
			func() fyne.CanvasObject {
				score := look.Heading(points).At(look.HeadingPoints).Centred()
				others := []fyne.CanvasObject{container.NewGridWrap(fyne.NewSize(56, 34), score)}
				others = append(others, cards.Buttons(actions...)...)
				caption := look.Caption(title, detail)
				if presence != nil {
					caption = look.Column(0, caption, presence)
				}
				return cards.Ruled(look.Row(caption, others...))
			}))
	}
	items = p.entrants.Of(words.Say("Standings"), items, p.update)
	if len(items) > 0 && len(p.state.Played) > 0 {
		items = slices.Insert(items, 1, cards.FlowItem(p.views()...))
	}
	if len(roll) > 0 {
		items = slices.Insert(items, 1, cards.NewItem("attendance", func() fyne.CanvasObject { return p.attendance }))
	}
	return items
}

// showRoll gives the lines of those who are in it.
func (p *page) showRoll() map[lockstep.Key]*look.Text {
	if p.state.Over {
		return nil
	}
	colours := map[attend.Doing]fyne.ThemeColorName{
		attend.Offline: theme.ColorNameError, attend.Away: theme.ColorNameWarning, attend.Ready: theme.ColorNameSuccess,
	}
	lines, counts := map[lockstep.Key]*look.Text{}, map[attend.Doing]int{}
	for _, presence := range p.part.roll() {
		line := cmp.Or(p.presences[presence.Key], look.Small("").Lines(1))
		line.SetIn(notice.Capitalised(describe.Presence(presence)), cmp.Or(colours[presence.Doing], look.Muted))
		lines[presence.Key] = line
		counts[presence.Doing]++
	}
	p.presences = lines
	p.attendance.Set(words.Say("Playing: %d · ready: %d · away: %d · offline: %d",
		counts[attend.Playing], counts[attend.Ready], counts[attend.Away], counts[attend.Offline]))
	return lines
}

func standingWords(t *tourney.Tournament, s tourney.Standing) string {
	facts := []string{words.Say("Sonneborn-Berger %g", s.SonnebornBerger), words.Count(s.Wins, "%d win", "%d wins")}
	switch {
	case len(t.Played) == 0 && s.Rating != 0:
		facts = []string{words.Say("Rated %d", s.Rating)}
	case len(t.Played) == 0:
		facts = []string{words.Say("Has joined")}
	case t.Format == tourney.Swiss:
		facts = slices.Insert(facts, 0, words.Say("Buchholz %v", s.Buchholz))
	case t.Format == tourney.Knockout:
		facts = facts[1:]
	}
	if s.Withdrawn {
		facts = append(facts, words.Say("withdrawn"))
	}
	if s.HasDevice() && s.Device == t.Deputy {
		facts = append(facts, words.Say("deputy"))
	}
	return describe.List(facts...)
}
