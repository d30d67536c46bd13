package term

import (
	"fmt"
	"slices"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/app"
)

// A herald tells what has changed in a tournament, to people or as JSON events.
type herald struct {
	*console
	told    *tourney.Tournament
	waiting []tourney.Board // for a ruling, as last told
	problem error
}

type pairingJSON struct {
	Event string    `json:"event,omitempty"`
	Round int       `json:"round"`
	Board int       `json:"board"`
	White app.Known `json:"white"`
	Black app.Known `json:"black"`
	Score string    `json:"score"`
	Basis string    `json:"basis,omitempty"`
	Match string    `json:"match,omitempty"`
}

func gameOf(event string, t *tourney.Tournament, g tourney.Game) pairingJSON {
	told := pairingJSON{
		event, g.Board.Round, g.Board.Number, app.EntrantOf(t, g.Players[engine.White]), app.EntrantOf(t, g.Players[engine.Black]), g.Score().String(), app.Basis(g), "",
	}
	if g.Record != nil {
		told.Match = g.Match.String()
	}
	return told
}

func (h *herald) catchUp(t *app.Tournament, network *app.Network) {
	if _, problem := t.Link(); problem != nil && fmt.Sprint(problem) != fmt.Sprint(h.problem) {
		h.problem = problem
		h.complain(problem)
	}
	now, before := t.State(), h.told
	if now == nil {
		return
	}
	if h.told = now; before == nil {
		before = &tourney.Tournament{}
		h.sayf("%s (%s): %s", app.TournamentTitle(now.Charter), now.ID.Short(), app.CharterWords(now.Charter))
		emit(h.console, struct {
			Event string `json:"event"`
			posterJSON
			Addrs []string `json:"addrs"`
		}{"tournament", posterOf(now.ID, now.Organiser, now.Charter), list(network.Addrs())})
	}
	h.tellField(before, now)
	for i, round := range now.Played {
		if i >= len(before.Played) {
			h.tellRound(now, i+1, round)
		}
		for _, g := range round.Games {
			if old, _ := before.Game(g.Board); !g.Open() && (old.Open() || app.ScoreWords(old) != app.ScoreWords(g)) {
				h.sayf("Round %d, board %d: %s: %s", g.Board.Round, g.Board.Number, app.PairWords(now, g), app.ScoreWords(g))
				emit(h.console, gameOf("result", now, g))
			}
		}
	}
	if words := app.TurnWords(now, h.opened.Key()); words != app.TurnWords(before, h.opened.Key()) && words != "" && !now.Over {
		h.sayf("%s", words)
	}
	if t.Organising() {
		h.tellRulings(now, t.AwaitingRulings())
	}
}

func (h *herald) tellField(before, now *tourney.Tournament) {
	for _, p := range slices.Concat(now.Field, before.Field) {
		was, _ := before.Player(p.Key)
		is, stays := now.Player(p.Key)
		if was.Withdrawn != is.Withdrawn && (p == is || !stays) {
			event, player := map[bool]string{false: "joined", true: "withdrawn"}[is.Withdrawn], app.Known{Key: p.Key, Name: lockstep.PlainText(p.Name, lockstep.MaxName)}
			h.sayf("%s has %s.", player.Label(), event)
			emit(h.console, struct {
				Event string `json:"event"`
				app.Known
			}{event, player})
		}
	}
}

func (h *herald) tellRound(t *tourney.Tournament, number int, round tourney.Round) {
	pairings, byes := []pairingJSON{}, []app.Known{}
	h.sayf("\nRound %d of %d", number, t.Planned())
	for _, g := range round.Games {
		pairings = append(pairings, gameOf("", t, tourney.Game{Board: g.Board, Players: g.Players}))
		h.sayf("%4d. %s", g.Board.Number, app.PairWords(t, g))
	}
	for _, key := range round.Byes {
		byes = append(byes, app.EntrantOf(t, key))
		h.sayf("  Bye: %s", app.EntrantOf(t, key).Label())
	}
	emit(h.console, struct {
		Event    string        `json:"event"`
		Round    int           `json:"round"`
		Rounds   int           `json:"rounds"`
		Pairings []pairingJSON `json:"pairings"`
		Byes     []app.Known   `json:"byes"`
	}{"round", number, t.Planned(), pairings, byes})
}

func (h *herald) tellRulings(t *tourney.Tournament, games []tourney.Game) {
	told := h.waiting
	h.waiting = nil
	for _, g := range games {
		if h.waiting = append(h.waiting, g.Board); !slices.Contains(told, g.Board) {
			h.sayf("%s needs your ruling. Type rule %d.%d and then 1-0, 0-1, draw or 0-0.", app.PairWords(t, g), g.Board.Round, g.Board.Number)
			emit(h.console, gameOf("ruling_needed", t, g))
		}
	}
}

func (c *console) tellStandings(t *tourney.Tournament, event string) {
	type rowJSON struct {
		app.Known
		Points          float64 `json:"points"`
		Rank            int     `json:"rank"`
		Buchholz        float64 `json:"buchholz"`
		SonnebornBerger float64 `json:"sonneborn_berger"`
		Wins            int     `json:"wins"`
		Withdrawn       bool    `json:"withdrawn"`
	}
	rows := []rowJSON{}
	c.sayf("\n%s. %s.\nRank  Points  Buchholz     S-B  Wins  Player", app.TournamentTitle(t.Charter), app.ProgressWords(t))
	for _, s := range t.Standings() {
		player := app.EntrantOf(t, s.Key)
		rows = append(rows, rowJSON{player, s.Points.Float(), s.Rank, s.Buchholz.Float(), s.SonnebornBerger, s.Wins, s.Withdrawn})
		c.sayf("%4d  %6v  %8v  %6.2f  %4d  %s%s", s.Rank, s.Points, s.Buchholz, s.SonnebornBerger, s.Wins, player.Label(), map[bool]string{true: " (withdrawn)"}[s.Withdrawn])
	}
	emit(c, struct {
		Event      string    `json:"event"`
		Rows       []rowJSON `json:"rows"`
		Tournament string    `json:"tournament"`
		Over       bool      `json:"over"`
	}{event, rows, t.ID.String(), t.Over})
}
