package mistakes

import (
	"context"
	"strings"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/export"
	"rookery/ui/internal/home"
	"rookery/ui/internal/imports"
	"rookery/ui/internal/library"
	"rookery/ui/internal/study"
)

// mostImported bounds the imported games that are held in memory.
const mostImported = 2000

// A candidate is a finished game in which the player had one side.
type candidate struct {
	id    lockstep.MatchID
	title string
	side  engine.Side
	local bool
	load  func() (study.Subject, error)
}

// candidates lists the matches, and then the imported games that bear the player's name, the latest of each first.
func candidates(ctx context.Context, h *home.Home) (found []candidate, _ error) {
	matches, err := h.Library.History()
	if err != nil {
		return nil, err
	}
	for _, m := range matches {
		if side := sideIn(m, h.Key()); side != engine.Nobody {
			title := describe.List(describe.Game(m.Terms.Conditions.Game), describe.Day(m.Terms.Date()))
			found = append(found, candidate{m.ID, title, side, m.Local(), func() (study.Subject, error) { return stored(h, m) }})
		}
	}
	name, most := h.Settings.Get().PlayerName(), len(found)+mostImported
	for g, err := range imports.All(h.Library) {
		if ctx.Err() != nil || len(found) >= most {
			break
		}
		for side := range engine.Nobody {
			// History reports a game that cannot be read.
			if err == nil && g.Outcome().Over() && strings.EqualFold(g.Name(side), name) {
				found = append(found, candidate{g.ID, g.Title(), side, true, func() (study.Subject, error) {
					view, err := g.View()
					return study.Subject{View: view, PGN: g.String()}, err
				}})
				break
			}
		}
	}
	return found, ctx.Err()
}

// sideIn is Nobody unless the match is over and the player made one side's moves.
func sideIn(m library.Summary, player lockstep.Key) engine.Side {
	side := m.SideOf(player)
	if m.Problem != nil || !m.Result.Over() || m.Plies == 0 || side == engine.Nobody || m.Players[side].Computer {
		return engine.Nobody
	}
	return side
}

func stored(h *home.Home, m library.Summary) (study.Subject, error) {
	record, _, err := h.Library.Record(m.ID)
	if err != nil {
		return study.Subject{}, err
	}
	text, _ := export.MatchPGN(record.View(), m.Local()) // not every game has one
	return study.Subject{View: record.View(), PGN: text}, nil
}
