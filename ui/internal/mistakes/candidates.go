package mistakes

import (
	"context"
	"slices"

	"rookery/engine"
	"rookery/ui/internal/collection"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/export"
	"rookery/ui/internal/study"
)

// A candidate is a finished game in which the player had one side.
type candidate struct {
	collection.Entry
	side engine.Side
}

// candidates puts those first that have a puzzle which was failed. Otherwise it is the matches and then the imported
// games, the latest of each first.
func (h *History) candidates(ctx context.Context) ([]candidate, error) {
	var failed, others []candidate
	for e, err := range h.Collection.Each(ctx, collection.Query{}) {
		if err != nil {
			return nil, err
		}
		c := candidate{e, e.Own}
		// Of two people at one device, the first is taken for its owner.
		if m := e.Match; m != nil && m.Local() && !m.Players[engine.White].Computer && !m.Players[engine.Black].Computer {
			c.side = m.SideOf(h.Home.Key())
		}
		switch {
		case c.side == engine.Nobody || !e.Outcome().Over():
		case e.Match != nil && (e.Match.Plies == 0 || e.Match.Players[c.side].Computer):
		case study.HasFailures(h.Home.Dir, e.ID):
			failed = append(failed, c)
		default:
			others = append(others, c)
		}
	}
	return slices.Concat(failed, others), nil
}

func (c candidate) title() string {
	if m := c.Match; m != nil {
		return describe.List(describe.Game(m.Terms.Conditions.Game), describe.Day(m.Terms.Date()))
	}
	return c.Imported.Title()
}

func (h *History) load(c candidate) (study.Subject, error) {
	if c.Match == nil {
		g, err := c.Game()
		if err != nil {
			return study.Subject{}, err
		}
		view, err := g.View()
		return study.Subject{View: view, PGN: g.String()}, err
	}
	record, _, err := h.Home.Library.Record(c.ID)
	if err != nil {
		return study.Subject{}, err
	}
	text, _ := export.MatchPGN(record.View(), c.Match.Local()) // not every game has one
	return study.Subject{View: record.View(), PGN: text}, nil
}
