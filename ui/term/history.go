package term

import (
	"context"
	"fmt"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/collection"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/imports"
	"rookery/ui/internal/library"
)

type historyCommand struct {
	Player   string            `help:"Any part of either player's name, in any case." placeholder:"TEXT"`
	Game     string            `help:"A name from the games command." placeholder:"GAME"`
	Result   collection.Result `help:"One of 1-0, 0-1, 1/2-1/2, won, lost and unfinished." placeholder:"R"`
	Since    collection.Days   `help:"From this day, month or year on, as in 2024-03-15." placeholder:"DATE"`
	Until    collection.Days   `help:"Up to the end of this day, month or year." placeholder:"DATE"`
	Opening  string            `help:"Any part of the opening's name, or its code." placeholder:"TEXT"`
	Position string            `help:"A position anywhere in the main line. Its counters are ignored." placeholder:"FEN"`
	PGN      bool              `help:"Write what is found as one PGN."`
	All      bool              `help:"Add other players' rated matches, which were fetched for the ratings."`
	Deleted  bool              `help:"Look among the deleted games."`
}

type historyJSON struct {
	Match    string            `json:"match"`
	Date     string            `json:"date"`
	Game     string            `json:"game"`
	Time     string            `json:"time"`
	Rated    bool              `json:"rated"`
	White    string            `json:"white"`
	Black    string            `json:"black"`
	Plies    int               `json:"plies"`
	Outcome  *outcomeJSON      `json:"outcome"`
	Standing lockstep.Standing `json:"standing"`
	Side     string            `json:"side,omitempty"`
	openingJSON
}

func collectionOf(l *library.Library) *collection.Collection {
	return collection.Open(l, func() string { return home.NameIn(l.Dir) })
}

// findImported is for an id that is no match's.
func findImported(l *library.Library, prefix string) (imports.Game, error) {
	e, err := collectionOf(l).FindImported(context.Background(), prefix)
	if err != nil {
		return imports.Game{}, err
	}
	return e.Game()
}

func (h historyCommand) query() (collection.Query, error) {
	q := collection.Query{
		Player: h.Player, Opening: h.Opening, Result: h.Result, Since: h.Since, Until: h.Until,
		Position: h.Position, Fetched: h.All,
	}
	if h.Game != "" {
		game, err := games.Find(h.Game)
		if err != nil {
			return q, err
		}
		q.Game = game.Name
	}
	return q, q.Check()
}

func (h historyCommand) Run(c *console) error {
	lib, err := c.openLibrary()
	if err != nil {
		return err
	}
	q, err := h.query()
	if err != nil {
		return err
	}
	stored := collectionOf(lib)
	if h.Deleted {
		stored = stored.Deleted()
	}
	faults, err := stored.Update(context.Background(), func(done float64) { c.progressf("%sindexing", percent(done)) })
	c.progressf("")
	if err != nil {
		return err
	}
	var found, leftOut int
	for e, err := range stored.Each(context.Background(), q) {
		switch {
		case err != nil || c.failure != nil:
			return err
		case !h.PGN:
			c.showEntry(e)
		case !e.FitsPGN():
			leftOut++
		default:
			text, err := stored.PGN(e)
			if err != nil {
				faults.Games = append(faults.Games, err)
			} else {
				c.showPGN(e.ID, string(text))
			}
		}
		found++
	}
	if leftOut > 0 {
		c.complain(fmt.Errorf("left out %d of %d: PGN holds only games of chess, its variants and Tavreli", leftOut, found))
	}
	if err := c.showFaults(faults); err != nil || found > 0 || h.PGN {
		return err
	}
	if h == (historyCommand{All: h.All}) {
		c.sayf("No matches yet. Start one with: rookery-cli play standard")
	} else {
		c.sayf("No game fits.")
	}
	return nil
}

func (c *console) showFaults(faults collection.Faults) (failure error) {
	for _, s := range faults.Matches {
		c.complain(s.Problem)
		failure = errReported
		emit(c, struct {
			Match string `json:"match"`
			Error string `json:"error"`
		}{s.ID.String(), s.Problem.Error()})
	}
	for _, err := range faults.Games {
		c.refuse(err)
		failure = errReported
	}
	return failure
}

func (c *console) showEntry(e collection.Entry) {
	if c.json {
		emit(c, entryAsJSON(e))
		return
	}
	var more string
	if outcome := e.Outcome(); e.Own != engine.Nobody && outcome.Over() && outcome.Winner != engine.Nobody {
		more = map[bool]string{true: "  (won)", false: "  (lost)"}[outcome.Winner == e.Own]
	}
	if e.Opening.Name != "" {
		more += "  " + e.Opening.String()
	}
	if s := e.Match; s != nil {
		c.sayf("%s  %s  %s  %s  %s%s", s.ID.Short(), s.Terms.Date().Format("2006-01-02 15:04"),
			describe.Conditions(s.Terms.Conditions), s.Title(inFull), describe.Result(s.Result), more)
	} else {
		c.sayf("%s  imported  %s  %s  %s%s", e.ID.Short(), e.Imported.Occasion(), e.Imported.Title(), e.Imported.Result, more)
	}
}

func entryAsJSON(e collection.Entry) historyJSON {
	g := e.Imported
	out := historyJSON{
		Date: g.Date, Game: g.Rules, Time: g.TimeControl, White: g.Players[engine.White], Black: g.Players[engine.Black],
		Plies: g.Plies, Outcome: outcomeOf(g.Outcome()), Standing: describe.Unsigned,
	}
	if s := e.Match; s != nil {
		conditions := s.Terms.Conditions
		out = historyJSON{
			Date: s.Terms.Date().UTC().Format(time.RFC3339),
			Game: conditions.Game, Time: conditions.Time.String(), Rated: conditions.Rated,
			White: describe.Player(inFull, s.Players[engine.White], s.Local()),
			Black: describe.Player(inFull, s.Players[engine.Black], s.Local()),
			Plies: s.Plies, Outcome: outcomeOf(s.Result.Outcome), Standing: s.Result.Standing,
		}
	}
	out.Match, out.openingJSON = e.ID.String(), openingAsJSON(e.Opening)
	if e.Own != engine.Nobody {
		out.Side = e.Own.String()
	}
	return out
}
