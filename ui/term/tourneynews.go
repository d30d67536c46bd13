package term

import (
	"fmt"
	"slices"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/attend"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/person"
	"rookery/ui/internal/services"
	"rookery/ui/internal/tournament"
)

// An announcer tells what has changed in a tournament, to people or as JSON events.
type announcer struct {
	*console
	told    *tourney.Tournament
	waiting []tourney.Board // for a ruling, as last told
	problem error
	code    string // that was told, until it is spent
}

type pairingJSON struct {
	Event string       `json:"event,omitempty"`
	Round int          `json:"round"`
	Board int          `json:"board"`
	White person.Known `json:"white"`
	Black person.Known `json:"black"`
	Score string       `json:"score"`
	Basis string       `json:"basis,omitempty"`
	Match string       `json:"match,omitempty"`
}

func gameOf(event string, t *tourney.Tournament, g tourney.Game) pairingJSON {
	told := pairingJSON{
		event, g.Board.Round, g.Board.Number, person.In(t, g.Players[engine.White]),
		person.In(t, g.Players[engine.Black]), g.Score().String(), g.Basis(), "",
	}
	if g.Record != nil {
		told.Match = g.Match.String()
	}
	return told
}

func (h *announcer) catchUp(t *tournament.Tournament, network *services.Online) {
	if _, problem := t.Link(); problem != nil && fmt.Sprint(problem) != fmt.Sprint(h.problem) {
		h.problem = problem
		h.complain(problem)
	}
	now, before := t.State(), h.told
	if now == nil {
		return
	}
	h.told = now
	if before == nil {
		before = &tourney.Tournament{}
		h.sayf("%s (%s): %s", describe.Tournament(now.Charter), now.ID.Short(), describe.Charter(now.Charter))
		if h.code = t.Code(); h.code != "" {
			h.sayf("Players enter with: rookery-cli tourney join %s", h.code)
		}
		emit(h.console, struct {
			Event string `json:"event"`
			posterJSON
			Addrs []string `json:"addrs"`
			Code  string   `json:"code,omitempty"`
		}{"tournament", posterOf(now.ID, now.Organiser, now.Charter), list(network.Node.Addrs()), h.code})
	}
	if h.code != "" && t.CodeExpired() {
		h.code = ""
		h.tellCodeExpired("The tournament is still in the lobby, and a restart makes a new code.")
	}
	h.tellField(before, now)
	for i, round := range now.Played {
		// An organiser who has taken its chain back may have drawn the round otherwise meanwhile.
		if i >= len(before.Played) || !slices.EqualFunc(round.Games, before.Played[i].Games,
			func(a, b tourney.Game) bool { return a.Players == b.Players }) {
			h.tellRound(now, i+1, round)
		}
		for _, g := range round.Games {
			old, _ := before.Game(g.Board)
			h.tellGame(now, old, g)
		}
	}
	if words := describe.Turn(inFull, now, h.opened.Key()); words != describe.Turn(inFull, before, h.opened.Key()) &&
		words != "" && !now.Over {
		h.sayf("%s", words)
		if g, paired := t.OwnGame(); paired && g.Open() {
			h.sayf("You have %s to begin.", describe.Countdown(t.TimeLeft()))
		}
	}
	if organiser, err := t.Organiser(); err == nil {
		h.tellRulings(now, organiser.AwaitingRulings())
	}
}

func (h *announcer) tellField(before, now *tourney.Tournament) {
	for _, p := range slices.Concat(now.Field, before.Field) {
		was, _ := before.Player(p.Key)
		is, stays := now.Player(p.Key)
		if was.Withdrawn != is.Withdrawn && (p == is || !stays) {
			event := map[bool]string{false: "joined", true: "withdrawn"}[is.Withdrawn]
			player := person.Known{Key: p.Key, Name: lockstep.PlainText(p.Name, lockstep.MaxName)}
			h.sayf("%s has %s.", player.Label(), event)
			emit(h.console, struct {
				Event string `json:"event"`
				person.Known
			}{event, player})
		}
	}
}

func (h *announcer) tellRound(t *tourney.Tournament, number int, round tourney.Round) {
	pairings, byes := []pairingJSON{}, []person.Known{}
	h.sayf("\nRound %d of %d", number, t.Planned())
	for _, g := range round.Games {
		pairings = append(pairings, gameOf("", t, tourney.Game{Board: g.Board, Players: g.Players}))
		h.sayf("%4d. %s", g.Board.Number, describe.Pair(inFull, t, g))
	}
	for _, key := range round.Byes {
		byes = append(byes, person.In(t, key))
		h.sayf("  Bye: %s", person.In(t, key).Label())
	}
	emit(h.console, struct {
		Event    string         `json:"event"`
		Round    int            `json:"round"`
		Rounds   int            `json:"rounds"`
		Pairings []pairingJSON  `json:"pairings"`
		Byes     []person.Known `json:"byes"`
	}{"round", number, t.Planned(), pairings, byes})
}

func (h *announcer) tellRulings(t *tourney.Tournament, cases []attend.Case) {
	told := h.waiting
	h.waiting = nil
	for _, c := range cases {
		h.waiting = append(h.waiting, c.Board)
		if slices.Contains(told, c.Board) {
			continue
		}
		board := fmt.Sprintf("%d.%d", c.Board.Round, c.Board.Number)
		h.sayf("%s needs your ruling. %s Type rule %s and then 1-0, 0-1, draw or 0-0.",
			describe.Pair(inFull, t, c.Game), describe.Reach(c), board)
		if t.CanReplay(c.Game) {
			h.sayf("Or type replay %s to have it played again.", board)
		}
		emit(h.console, struct {
			pairingJSON
			Watched   int    `json:"watched"`
			Unreached [2]int `json:"unreached"`
		}{
			gameOf("ruling_needed", t, c.Game), int(c.Watched.Seconds()),
			[2]int{int(c.Unreached[engine.White].Seconds()), int(c.Unreached[engine.Black].Seconds())},
		})
	}
}

func (h *announcer) tellGame(t *tourney.Tournament, old, g tourney.Game) {
	if g.Replays > old.Replays {
		h.sayf("Round %d, board %d: %s is played again.", g.Board.Round, g.Board.Number, describe.Pair(inFull, t, g))
		emit(h.console, gameOf("replay", t, tourney.Game{Board: g.Board, Players: g.Players}))
	}
	if !g.Open() && (old.Open() || g.Replays > old.Replays || describe.Score(old) != describe.Score(g)) {
		h.sayf("Round %d, board %d: %s: %s", g.Board.Round, g.Board.Number, describe.Pair(inFull, t, g), describe.Score(g))
		emit(h.console, gameOf("result", t, g))
	}
}

func (c *console) tellStandings(t *tourney.Tournament, event string) {
	type rowJSON struct {
		person.Known
		Points          float64 `json:"points"`
		Rank            int     `json:"rank"`
		Buchholz        float64 `json:"buchholz"`
		SonnebornBerger float64 `json:"sonneborn_berger"`
		Wins            int     `json:"wins"`
		Withdrawn       bool    `json:"withdrawn"`
	}
	rows := []rowJSON{}
	c.sayf("\n%s. %s.\nRank  Points  Buchholz     S-B  Wins  Player", describe.Tournament(t.Charter), describe.Progress(t))
	for _, s := range t.Standings() {
		player := person.In(t, s.Key)
		rows = append(rows, rowJSON{
			player, s.Points.Float(), s.Rank, s.Buchholz.Float(), s.SonnebornBerger, s.Wins, s.Withdrawn,
		})
		c.sayf("%4d  %6v  %8v  %6.2f  %4d  %s%s", s.Rank, s.Points, s.Buchholz, s.SonnebornBerger,
			s.Wins, player.Label(), map[bool]string{true: " (withdrawn)"}[s.Withdrawn])
	}
	emit(c, struct {
		Event      string    `json:"event"`
		Rows       []rowJSON `json:"rows"`
		Tournament string    `json:"tournament"`
		Over       bool      `json:"over"`
	}{event, rows, t.ID.String(), t.Over})
}
