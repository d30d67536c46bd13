package tourneys

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rookery/lockstep"
	"rookery/ui/window/internal/dialogs"

	"rookery/p2p"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/engine"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/online"
	"rookery/ui/internal/person"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/match/replay"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/notice"
)

// A page shows one tournament: the player's own game, a round's pairings, and the standings.
type page struct {
	*Screen
	part                 part
	state                *tourney.Tournament // nil until the organiser has been reached
	scroll               *container.Scroll
	items, first, second *cards.List
	names                person.Namer
	// These change every second, in items that stay, so that no press is lost.
	progress, attendance *look.Text
	presences            map[lockstep.Key]*look.Text
	round                int // 0 follows the current one
	boards, entrants     cards.Section
}

func (s *Screen) pageOf(own part) nav.Page {
	p := &page{Screen: s, part: own, items: cards.NewList(look.Gap)}
	p.progress, p.attendance, p.presences = look.Strong(""), look.Small(""), map[lockstep.Key]*look.Text{}
	p.first, p.second = cards.NewList(look.Gap), cards.NewList(look.Gap)
	p.scroll = look.Page(p.items.Container, look.Grid(look.HalfPage, look.Break, p.first.Container, p.second.Container))
	return nav.Page{Content: p.scroll, Refresh: p.update}
}

func (p *page) update() {
	if p.part.outdated() {
		p.Nav.Show(nav.Tourney)
		return
	}
	p.state = p.part.state()
	items := []cards.Item{cards.CardItem(words.Say("Reaching the organiser…"),
		p.part.trouble(), notice.Plain(words.Say("Cancel"), p.part.leave))}
	var first, second []cards.Item
	if p.state != nil {
		p.names = p.People.AmongField(p.state)
		first, second = append(p.part.draft(), p.pairingItems()...), p.standingItems()
		if p.state.Over {
			first, second = second, first
		}
		items = slices.Concat([]cards.Item{p.heading(), p.ownCard()}, p.announcement(), p.part.waiting(), p.nextItems())
		if len(p.state.Played) == 0 {
			items = append(items, p.codeItems()...)
		} else {
			second = append(second, p.codeItems()...)
		}
	}
	look.SetVisible(p.first.Container, first != nil)
	if slices.Contains([]bool{p.items.Show(items), p.first.Show(first), p.second.Show(second)}, true) {
		p.scroll.Refresh()
	}
}

// codeItems go below the games once those have begun.
func (p *page) codeItems() []cards.Item {
	code, invite := p.part.code()
	if code == "" {
		return nil
	}
	return []cards.Item{cards.NewItem(code+invite, func() fyne.CanvasObject {
		return look.Card(look.Caption(words.Say("Players enter by this code"), words.Say("They type it under Invite.")),
			cards.ShortCode(code), cards.Flow(notice.Plain(words.Say("Copy the invite"), func() { dialogs.Copy(invite) })))
	})}
}

func (p *page) announcement() []cards.Item {
	text := lockstep.PlainText(p.state.Announcement.Text, tourney.MaxAnnouncement)
	if text == "" {
		return nil
	}
	return []cards.Item{cards.CardItem(words.Say("The organiser says"), text)}
}

// nextItems keeps a finished tournament from hiding those that follow.
func (p *page) nextItems() []cards.Item {
	network := p.Connection.Network()
	if network == nil || !p.state.Over {
		return nil
	}
	return p.Posters(slices.DeleteFunc(network.Lobby.Peers(), func(peer p2p.Peer) bool {
		return peer.Poster != nil && peer.Poster.ID == p.state.ID
	}))
}

func (p *page) ownCard() cards.Item {
	state := p.state
	n := notice.Notice{
		Detail:  strings.TrimSpace(describe.Turn(p.names, state, p.Home.Key()) + " " + p.part.trouble()),
		Actions: []notice.Action{notice.Plain(words.Say("Export"), p.export).OnlyIf(len(state.Played) > 0)},
	}
	p.progress.Set(p.part.progress())
	p.part.offer(&n)
	return cards.NewItem(cards.RowItem("own", "", n.Detail, n.Actions...).Key, func() fyne.CanvasObject {
		caption := look.Body(n.Detail)
		look.SetVisible(caption, n.Detail != "")
		return look.Card(look.Column(0, p.progress, caption), cards.Flow(n.Actions...))
	})
}

func (p *page) heading() cards.Item {
	title, text := describe.Tournament(p.state.Charter), describe.Charter(p.state.Charter)
	return cards.NewItem("heading", func() fyne.CanvasObject {
		return look.Column(0, look.Heading(title), look.Small(text))
	})
}

func (p *page) pairingItems() (items []cards.Item) {
	played := len(p.state.Played)
	if played == 0 {
		return nil
	}
	number := min(cmp.Or(p.round, played), played)
	watchable := p.part.live()
	round := p.state.Played[number-1]
	boards := slices.Clone(round.Games)
	if p.state.Format == tourney.Arena {
		slices.Reverse(boards)
		boards = slices.Concat(slices.DeleteFunc(slices.Clone(boards), func(g tourney.Game) bool { return !g.Open() }),
			slices.DeleteFunc(boards, tourney.Game.Open))
	}
	for _, g := range boards {
		subject, text := fmt.Sprint(g.Board, g.Match), notice.Capitalised(describe.Board(p.state, g))
		var actions []notice.Action
		if i := slices.IndexFunc(watchable,
			func(m online.LiveMatch) bool { return m.Players[engine.White].Key == g.Devices[engine.White] }); i >= 0 &&
			g.Open() {
			subject += watchable[i].ID.String()
			text = words.Say("Being played")
			actions = append(actions, notice.Plain(words.Say("Watch"), func() { p.Opener.Watch(watchable[i]) }))
		} else if g.Record != nil {
			actions = append(actions, notice.Plain(words.Say("Replay"), func() {
				p.Opener.Replay(func() (match.Subject, error) { return replay.Recorded(p.Home, g.Record) })
			}))
		}
		actions = append(actions, p.part.gameActions(g)...)
		items = append(items,
			cards.RowItem(subject, fmt.Sprintf("%d. %s", g.Board.Number, describe.Pair(p.names, p.state, g)), text, actions...))
	}
	for _, r := range round.Idle() {
		items = append(items, cards.RowItem("", p.names.Name(person.In(p.state, r.Player)),
			notice.Capitalised(describe.Leave(r.Leave))))
	}
	if items == nil {
		return nil
	}
	turn := func(icon string, to int) fyne.CanvasObject {
		button := look.IconButton(icon, func() {
			p.round = to % played
			p.update()
		})
		if to < 1 || to > played {
			button.Disable()
		}
		return button
	}
	caption := describe.Round(p.state, number)
	items = p.boards.Of(caption, items, p.update)
	if played == 1 {
		return items
	}
	items[0] = cards.NewItem(fmt.Sprint(caption, "/", played), func() fyne.CanvasObject {
		return look.Row(look.Strong(caption), turn("previous", number-1), turn("next", number+1))
	})
	return items
}
