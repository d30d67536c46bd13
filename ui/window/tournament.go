package window

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

// A tournamentPage shows one tournament: the player's own game, a round's pairings, and the standings.
type tournamentPage struct {
	*shell
	live             *attending // nil for one that is only looked up
	state            *tourney.Tournament
	page             *container.Scroll
	items            *list
	round            int // 0 follows the current one
	boards, entrants section
}

func tournamentScreen(s *shell, live *attending, stored *tourney.Tournament) screen {
	p := &tournamentPage{shell: s, live: live, state: stored, items: newList(look.Gap)}
	p.page = look.Page(p.items.Container)
	return screen{content: p.page, refresh: p.update}
}

func (p *tournamentPage) organising() bool { return p.live != nil && p.live.Organising() }

func (p *tournamentPage) update() {
	if p.live != nil {
		p.state = p.live.State()
	}
	items := []item{rowItem("", "Reaching the organiser…", p.trouble(), plain("Cancel", p.leave))}
	if p.state != nil {
		first, second := p.pairingItems(), p.standingItems()
		if p.state.Over {
			first, second = second, first
		}
		items = slices.Concat([]item{p.heading(), p.ownCard()}, p.rulingItems(), first, second)
	}
	if p.items.showItems(items) {
		p.page.Refresh()
	}
}

func (p *tournamentPage) trouble() string {
	if p.live == nil || p.state != nil && p.state.Over {
		return ""
	}
	switch reached, problem := p.live.Link(); {
	case problem != nil:
		return sentence(problem)
	case !reached && !p.organising() && p.state != nil:
		return "The organiser cannot be reached. Games that are drawn can still be played."
	}
	return ""
}

func (p *tournamentPage) heading() item {
	title, words := app.TournamentTitle(p.state.Charter), app.CharterWords(p.state.Charter)
	return item{"heading", func() fyne.CanvasObject { return look.Column(0, look.Heading(title), look.Small(words)) }}
}

func (p *tournamentPage) ownCard() item {
	state, own := p.state, p.home.Key()
	title, detail := app.ProgressWords(state), strings.TrimSpace(app.TurnWords(state, own)+" "+p.trouble())
	var actions, join []action
	if player, _ := state.Player(own); p.live != nil && !state.Over {
		if p.organising() && len(state.Played) == 0 {
			actions = append(actions, primary("Start", func() { p.report(p.live.Start()) }).onlyIf(state.Active() >= 2))
		}
		switch {
		case player.Withdrawn || !p.live.Plays():
			join = []action{plain("Join", p.enter).onlyIf(!p.live.Asking())}
		case p.isReady():
		case p.live.isDue():
			// The summons has the button.
			detail += " A player who is not ready within " + minutesWords(state.Wait) + " loses."
		default:
			actions = append(actions, primary("Ready", p.ready))
		}
	}
	if p.live != nil {
		actions = append(actions, plain("Projector", p.project))
	}
	actions = append(actions, plain("Export", p.export).onlyIf(len(state.Played) > 0), plain("Leave", p.confirmLeave))
	if p.organising() {
		// It must not take the place of Start, under a second click.
		actions = slices.Insert(actions, len(actions)-1, join...)
	} else {
		actions = slices.Insert(actions, 0, join...)
	}
	return item{rowItem("", title, detail, actions...).key, func() fyne.CanvasObject {
		caption := look.Body(detail)
		look.SetVisible(caption, detail != "")
		return look.Card(look.Column(0, look.Strong(title), caption), look.Flow(buttons(actions...)...))
	}}
}

func (p *tournamentPage) export() {
	state := p.state
	p.menu("Export", "", plain("Standings as CSV", func() { p.saveAs("tournament-"+state.ID.Short()+".csv", app.TournamentCSV(state)) }),
		plain("Games as PGN", func() {
			p.background(func() func() {
				text, err := app.TournamentPGN(state)
				return func() {
					p.report(err)
					if err == nil {
						p.saveAs("tournament-"+state.ID.Short()+".pgn", text)
					}
				}
			})
		}))
}

func (p *tournamentPage) leave() {
	if p.live != nil {
		p.live.Leave()
		p.attend(nil)
	}
	p.show(tourneyTab)
}

func (p *tournamentPage) confirmLeave() {
	switch withdraw := plain("Withdraw", func() { p.live.Withdraw() }); {
	case p.live == nil || !p.busyAttending():
		p.leave()
	case p.organising():
		p.menu("Leave the tournament?", "It cannot go on without its organiser. You can end it as it stands, or put it aside and open it again later.",
			plain("End it", func() { p.report(p.live.Finish()) }), plain("Put it aside", p.leave), withdraw.onlyIf(p.live.Plays()))
	default:
		p.menu("Withdraw?", "A game that is drawn and not played is lost. You can join again for later rounds.", withdraw)
	}
}

func (p *tournamentPage) rulingItems() (items []item) {
	if p.organising() {
		for _, c := range p.live.AwaitingRulings() {
			g := c.Game
			words := app.ScoreWords(g)
			if g.Open() {
				words = "both are ready, but cannot reach each other"
			}
			items = append(items, rowItem("ruling", app.PairWords(p.state, g), fmt.Sprintf("Round %d: %s. %s", g.Board.Round, words, app.ReachWords(c)), primary("Rule", func() { p.rule(g.Board) })))
		}
	}
	return new(section).of("Waiting for your ruling", items[:min(len(items), listPage)], nil)
}

func (p *tournamentPage) rule(board tourney.Board) {
	g, _ := p.state.Game(board)
	give := func(label string, score tourney.Score) action {
		return plain(label, func() { p.report(p.live.Rule(board, score)) })
	}
	words := app.PairWords(p.state, g) + "\nNow: " + app.ScoreWords(g) + ". Your ruling goes before the players' record."
	cases := p.live.AwaitingRulings()
	if i := slices.IndexFunc(cases, func(c app.Case) bool { return c.Board == board }); i >= 0 {
		words += "\n" + app.ReachWords(cases[i])
	}
	p.menu("Rule", words,
		give("White wins", tourney.WhiteWins), give("Draw", tourney.Drawn), give("Black wins", tourney.BlackWins), give("Both lose", tourney.BothLose),
		plain("Play it again", func() { p.report(p.live.Replay(board)) }).onlyIf(p.state.CanReplay(g)),
		give("Take the ruling back", tourney.Undecided).onlyIf(g.Ruling.Score != tourney.Undecided))
}

func (p *tournamentPage) pairingItems() (items []item) {
	played := len(p.state.Played)
	if played == 0 {
		return nil
	}
	number := cmp.Or(p.round, played)
	var watchable []app.LiveMatch
	if p.live != nil {
		watchable = p.live.Live()
	}
	for _, g := range p.state.Played[number-1].Games {
		subject, words := fmt.Sprint(g.Board, g.Match), capitalised(app.ScoreWords(g))
		var actions []action
		if i := slices.IndexFunc(watchable, func(m app.LiveMatch) bool { return m.Players[engine.White].Key == g.Players[engine.White] }); i >= 0 && g.Open() {
			subject, words, actions = subject+watchable[i].ID.String(), "Being played", append(actions, plain("Watch", func() { p.spectate(watchable[i]) }))
		} else if g.Record != nil {
			actions = append(actions, plain("Replay", func() { p.replay(g) }))
		}
		if p.organising() {
			actions = append(actions, plain("Rule", func() { p.rule(g.Board) }))
		}
		items = append(items, rowItem(subject, fmt.Sprintf("%d. %s", g.Board.Number, app.PairWords(p.state, g)), words, actions...))
	}
	for _, key := range p.state.Played[number-1].Byes {
		items = append(items, rowItem("", app.EntrantOf(p.state, key).Label(), "Has a bye"))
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
	caption := fmt.Sprint("Round ", number)
	items = p.boards.of(caption, items, p.update)
	items[0] = item{fmt.Sprint(caption, " of ", played), func() fyne.CanvasObject {
		return look.Row(look.Strong(caption), turn("previous", number-1), turn("next", number+1))
	}}
	return items
}

func (p *tournamentPage) replay(g tourney.Game) {
	record, err := lockstep.Verify(games.Lookup, g.Record)
	p.report(err)
	if err == nil {
		m := newReplay(p.shell, record.View(), app.Summary{})
		m.record = g.Record
		p.showMatch(m)
	}
}

func (p *tournamentPage) standingItems() (items []item) {
	for _, s := range p.state.Standings() {
		title, detail := s.Label(), "Has joined"
		if len(p.state.Played) > 0 {
			title, detail = fmt.Sprintf("%d. %s", s.Rank, title), standingWords(p.state, s)
		}
		remove := func() {
			p.menu("Withdraw this player?", s.Label()+" can join again, unless you block them in the lobby.", plain("Withdraw", func() { p.report(p.live.Remove(s.Key)) }))
		}
		removable, points := p.organising() && !s.Withdrawn && !p.state.Over, s.Points.String()
		items = append(items, item{fmt.Sprint(title, detail, points, removable), func() fyne.CanvasObject {
			score := look.Heading(points).Lines(1).Centred()
			others := []fyne.CanvasObject{container.NewGridWrap(fyne.NewSize(56, 34), score)}
			if removable {
				others = append(others, buttons(plain("Remove", remove))...)
			}
			return look.Card(look.Row(look.Caption(title, detail), others...))
		}})
	}
	return p.entrants.of("Standings", items, p.update)
}

func standingWords(t *tourney.Tournament, s tourney.Standing) string {
	words := fmt.Sprintf("Sonneborn-Berger %g · %s", s.SonnebornBerger, app.Counted(s.Wins, "win"))
	if t.Format == tourney.Swiss {
		words = fmt.Sprintf("Buchholz %v · %s", s.Buchholz, words)
	}
	if s.Withdrawn {
		words += " · withdrawn"
	}
	return words
}
