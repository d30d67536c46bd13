package term

import (
	"fmt"
	"slices"
	"strings"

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
	told                        *tourney.Tournament
	waiting                     []tourney.Board // for a ruling, as last told
	problem                     error
	code                        string         // that was told, until it is spent
	applicants                  []lockstep.Key // that have been told
	proposed                    tourney.Draw   // as last told
	asking, chairSilent, heldUp bool
}

type pairingJSON struct {
	Event   string       `json:"event,omitempty"`
	Round   int          `json:"round"`
	Board   int          `json:"board"`
	White   person.Known `json:"white"`
	Black   person.Known `json:"black"`
	Score   string       `json:"score"`
	Basis   string       `json:"basis,omitempty"`
	Match   string       `json:"match,omitempty"`
	Game    string       `json:"game,omitempty"` // if there are several
	Decider int          `json:"decider,omitempty"`
	ByHand  bool         `json:"by_hand,omitempty"`
}

func gameOf(event string, t *tourney.Tournament, g tourney.Game) pairingJSON {
	told := pairingJSON{
		event, g.Board.Round, g.Board.Number, person.In(t, g.Players[engine.White]),
		person.In(t, g.Players[engine.Black]), g.Score().String(), g.Basis(), "", "", g.Decider, g.ByHand(),
	}
	if len(t.Later) > 0 {
		told.Game = t.ConditionsOf(g).Game
	}
	if g.Record != nil {
		told.Match = g.Match.String()
	}
	return told
}

// drawnGame is a game as it was before it had a score.
func drawnGame(event string, t *tourney.Tournament, g tourney.Game) pairingJSON {
	told := gameOf(event, t, g)
	told.Score, told.Basis, told.Match = tourney.Undecided.String(), "", ""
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
		h.tellTournament(t, network)
	}
	if h.code != "" && t.CodeExpired() {
		h.code = ""
		h.tellCodeExpired("The tournament is still in the lobby, and a restart makes a new code.")
	}
	h.tellControls(t, before, now)
	h.tellField(before, now)
	for i, round := range now.Played {
		if from, news := untold(before, i, round); news {
			h.tellRound(now, i+1, from, describe.ArenaProgress(now, t.ArenaLeft()))
		}
		for _, g := range round.Games {
			old, _ := before.Game(g.Board)
			h.tellGame(now, old, g)
		}
	}
	if words := describe.Turn(inFull, now, h.opened.Key()); words != describe.Turn(inFull, before, h.opened.Key()) &&
		words != "" && !now.Over {
		h.sayf("%s", words)
		if g, paired := t.OwnGame(); paired && g.Online() {
			h.sayf("You have %s to begin.", describe.Countdown(t.TimeLeft()))
		}
	}
	if organiser, err := t.Organiser(); err == nil {
		h.tellRulings(now, organiser.AwaitingRulings())
		h.tellDesk(now, organiser)
	}
}

func (h *announcer) tellTournament(t *tournament.Tournament, network *services.Online) {
	state, phones := h.told, network.Serving.Status()
	h.sayf("%s (%s): %s", describe.Tournament(state.Charter), state.ID.Short(), describe.Charter(state.Charter))
	if h.code = t.Code(); h.code != "" {
		h.sayf("Players enter with: rookery-cli tourney join %s\nOr with the invite: %s", h.code, t.Invite())
	}
	if phones.URL() != "" {
		h.sayf("Phones join at %s\nand find the pairings and standings at %s", phones.URL(), phones.ResultsURL())
	}
	emit(h.console, struct {
		Event string `json:"event"`
		posterJSON
		Addrs   []string `json:"addrs"`
		Code    string   `json:"code,omitempty"`
		Invite  string   `json:"invite,omitempty"`
		URL     string   `json:"url,omitempty"`
		Results string   `json:"results,omitempty"`
	}{
		"tournament", posterOf(state.ID, state.Organiser, state.Charter), list(network.Node.Addrs()), h.code, t.Invite(),
		phones.URL(), phones.ResultsURL(),
	})
	if t.Organising() {
		h.sayf(organiserHelp)
	}
}

// untold gives the first game of a round that is news. The round may have grown, or have been drawn otherwise by the other officer.
func untold(before *tourney.Tournament, index int, round tourney.Round) (from int, news bool) {
	if index >= len(before.Played) {
		return 0, len(round.Games)+len(round.Byes) > 0
	}
	for _, g := range before.Played[index].Games {
		if from == len(round.Games) || g.Players != round.Games[from].Players {
			return 0, true
		}
		from++
	}
	return from, from < len(round.Games)
}

func (h *announcer) tellField(before, now *tourney.Tournament) {
	for i, p := range slices.Concat(now.Field, before.Field) {
		was, _ := before.Player(p.Key)
		is, stays := now.Player(p.Key)
		if was.Withdrawn != is.Withdrawn && (i < len(now.Field) || !stays) {
			event := map[bool]string{false: "joined", true: "withdrawn"}[is.Withdrawn]
			player := person.Known{Key: p.Key, Name: lockstep.PlainText(p.Name, lockstep.MaxName)}
			h.tellPlayer(event, player, "%s has "+event+".")
		}
		if _, known := before.Player(p.Key); known && i < len(now.Field) && was.Device != is.Device {
			h.tellPlayer("moved", person.In(now, p.Key), "%s has moved.")
		}
	}
}

func (h *announcer) tellPlayer(event string, player person.Known, format string) {
	h.sayf(format, player.Label())
	emit(h.console, struct {
		Event string `json:"event"`
		person.Known
	}{event, player})
}

func (h *announcer) tellRound(t *tourney.Tournament, number, from int, progress string) {
	round, pairings, byes := t.Played[number-1], []pairingJSON{}, []person.Known{}
	if t.Format != tourney.Arena {
		progress = fmt.Sprintf("Round %d of %d", number, t.Planned())
	}
	h.sayf("\n%s", progress)
	for _, g := range round.Games[from:] {
		pairings = append(pairings, drawnGame("", t, g))
		h.sayf("%s", strings.TrimRight(fmt.Sprintf("%4d. %s  %s", g.Board.Number, describe.Pair(inFull, t, g), describe.Stakes(t, g)), " "))
	}
	var resting []person.Known
	for _, r := range round.Idle() {
		player := person.In(t, r.Player)
		switch {
		case from > 0:
			continue
		case r.Leave == tourney.NoLeave:
			byes = append(byes, player)
		default:
			resting = append(resting, player)
		}
		h.sayf("  %s: %s", capitalised(describe.Leave(r.Leave)), player.Label())
	}
	emit(h.console, struct {
		Event    string         `json:"event"`
		Round    int            `json:"round"`
		Rounds   int            `json:"rounds"`
		Pairings []pairingJSON  `json:"pairings"`
		Byes     []person.Known `json:"byes"`
		Resting  []person.Known `json:"resting,omitempty"`
	}{"round", number, t.Planned(), pairings, byes, resting})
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
	if g.Players != old.Players {
		old = tourney.Game{}
	}
	if g.Replays > old.Replays {
		h.sayf("Round %d, board %d: %s is played again.", g.Board.Round, g.Board.Number, describe.Pair(inFull, t, g))
		emit(h.console, drawnGame("replay", t, g))
	}
	if !g.Open() && (old.Open() || g.Replays > old.Replays || old.Score() != g.Score() || old.Basis() != g.Basis()) {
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
