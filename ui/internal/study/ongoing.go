package study

import (
	"slices"
	"strings"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/library"
)

// Ongoing is where a player's unfinished matches against others stand, in one game. The computer gives no advice there.
type Ongoing struct {
	game      games.Entry
	matches   []string // their ids
	positions []string
}

// OngoingIn reads a library. A match in which nothing has been played gives nothing away.
func OngoingIn(l *library.Library, player lockstep.Key, game games.Entry) Ongoing {
	o := Ongoing{game: game}
	unsettled, _ := l.Unsettled() // what cannot be read cannot be played on either
	for _, m := range unsettled {
		if m.Problem != nil || m.Result.Over() || m.Local() || m.SideOf(player) == engine.Nobody ||
			m.Terms.Conditions.Game != game.Name {
			continue
		}
		record, _, err := l.Record(m.ID)
		if err != nil {
			continue
		}
		o.matches = append(o.matches, m.ID.String())
		for _, lane := range record.View().Lanes {
			if lane.Ply.Previous != nil {
				o.positions = append(o.positions, o.key(lane.Ply))
			}
		}
	}
	return o
}

// key leaves out what a board editor would not get right, such as a FEN's counters.
func (o Ongoing) key(ply *lockstep.Ply) string {
	text := o.game.Position(ply.Step.Next)
	if fields := strings.Fields(text); o.game.Family == games.Chess || o.game.Family == games.Tavreli {
		return strings.Join(fields[:2], " ")
	}
	return text
}

// Holds reports that a study is of such a match, by way of its PGN or its last position.
func (o Ongoing) Holds(s *Study) bool {
	if len(o.matches) == 0 {
		return false
	}
	return slices.Contains(o.matches, s.Tag("Match")) || s.original != "" && s.Tag("Result") == "*" && o.Near(s.ends[0])
}

// Near reports that a node is at one of the positions, or is a line that has been tried from there only just before.
func (o Ongoing) Near(n *Node) bool {
	const reach = 4
	for i := 0; len(o.positions) > 0 && i <= reach; i++ {
		if slices.Contains(o.positions, o.key(n.Move.Ply)) {
			return true
		}
		if n.Move.Played {
			break
		}
		n = n.Parent()
	}
	return false
}
