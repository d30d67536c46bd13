package match

import (
	"slices"
	"time"

	"rookery/p2p"
	"rookery/ui/internal/person"
	"rookery/ui/window/internal/match/frame"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
)

// players shows who plays, with their clocks and their chat.
type players struct {
	screen *Screen
	timer  *time.Timer
	warned map[warning]bool

	known   [2]lockstep.Player // as they were when they were looked up
	names   person.Namer
	ratings [2]string
	route   *p2p.Route // nil unless the person plays over one
	earlier []remark   // from the matches before a rematch
}

func (p *players) lookUp() {
	m := p.screen
	p.known = m.View.Players
	if m.subject.Local {
		return
	}
	p.names = m.People.Among(person.Of(p.known[0]), person.Of(p.known[1]))
	for side, player := range p.known {
		if rating, known := m.People.Rating(m.View, player.Key); known {
			p.ratings[side] = describe.Rating(rating)
		}
	}
}

func (p *players) name(side engine.Side) string {
	return describe.Player(p.names, p.screen.View.Players[side], p.screen.subject.Local)
}

func (p *players) showDetails(seat int) {
	m := p.screen
	m.Frame.Result.Dismiss()
	side := engine.Side(seat) ^ m.Bottom()
	if m.subject.Local || m.View.Players[side].Key == m.Home.Key() {
		return
	}
	var facts []string
	if p.ratings[side] != "" {
		facts = append(facts, words.Say("Rating: %s", p.ratings[side]))
	}
	if p.route != nil && m.View.Linked {
		facts = append(facts, words.Say("Connection: %s", describe.Route(*p.route)))
	}
	m.Host.ShowPlayer(person.Of(m.View.Players[side]), facts...)
}

func (p *players) showLink() {
	const quick, slow = 150 * time.Millisecond, 400 * time.Millisecond
	m, bars := p.screen, frame.Bars
	switch {
	case p.route == nil:
		return
	case !m.View.Linked:
		bars = 0
	case p.route.RoundTrip > slow:
		bars = 1
	case p.route.RoundTrip > quick:
		bars = 2
	}
	for side := range engine.Nobody {
		strip := m.Frame.Strips[side^m.Bottom()]
		// In a slow game it is no fault that the opponent is away.
		expected := bars > 0 || !m.View.Terms.Conditions.Time.Slow()
		if expected && m.Seat().UnderWay && m.View.Players[side].Key != m.Home.Key() {
			strip.ShowLink(bars)
		} else {
			strip.HideLink()
		}
	}
}

// A remark is a line of chat as it is shown.
type remark struct {
	by   lockstep.Key
	text string
}

func (p *players) remarkOf(line lockstep.Said) remark {
	return remark{p.screen.View.Players[line.Side].Key, words.Say("%s: %s", p.name(line.Side), line.Text)}
}

func (p *players) hears(r remark) bool { return !p.screen.Home.Settings.Get().Mutes(r.by) }

func (p *players) chat() []remark {
	all, own := slices.Clone(p.earlier), p.screen.View.Chat
	for _, line := range own[max(0, len(own)-cards.ChatLength):] {
		all = append(all, p.remarkOf(line))
	}
	return all[max(0, len(all)-cards.ChatLength):]
}

func (p *players) showChat() {
	var texts []string
	for _, r := range p.chat() {
		if p.hears(r) {
			texts = append(texts, r.text)
		}
	}
	p.screen.Frame.Chat.Show(texts)
}
