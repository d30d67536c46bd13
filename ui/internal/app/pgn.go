package app

import (
	"errors"
	"fmt"
	"time"

	"rookery/engine"
	"rookery/engine/pgn"
	"rookery/lockstep"
)

// PGN writes the moves that stand in a match. Unlike an exported record, it proves nothing.
func PGN(v lockstep.View, local bool) (string, error) {
	if !v.Started() {
		return "", errors.New("the match never started, so it has no moves")
	}
	conditions, line := v.Terms.Conditions, v.Lanes[0].Ply.Line()
	start := line[0].Step.Next
	if !pgn.Holds(start) {
		return "", fmt.Errorf("%s cannot be written as PGN", conditions.Game)
	}
	g, err := pgn.New(start, matchTags(v, local))
	if err != nil {
		return "", err
	}
	if v.Result.Standing != lockstep.Aborted && v.Result.Standing != lockstep.Disputed {
		g.Result = pgn.ResultOf(v.Result.Outcome)
	}
	for _, ply := range line[1:] {
		comment := ""
		if seconds := int(ply.Clocks[ply.Side] / time.Second); conditions.Time.Timed() {
			comment = fmt.Sprintf("[%%clk %d:%02d:%02d]", seconds/3600, seconds/60%60, seconds%60)
		}
		if err := g.Play(ply.Action, comment); err != nil {
			return "", err
		}
	}
	return g.String(), nil
}

func matchTags(v lockstep.View, local bool) []pgn.Tag {
	event, control := "Casual game", "-"
	if v.Terms.Conditions.Rated {
		event = "Rated game"
	}
	if t := v.Terms.Conditions.Time; t.Timed() {
		control = fmt.Sprintf("%g+%g", t.Base.Duration().Seconds(), t.Increment.Duration().Seconds())
	}
	var tags []pgn.Tag
	for _, pair := range [][2]string{
		{"Event", event}, {"Site", "Rookery"}, {"Date", v.Terms.Date().UTC().Format("2006.01.02")}, {"Round", "-"},
		{"White", PlayerWords(v.Players[engine.White], local)}, {"Black", PlayerWords(v.Players[engine.Black], local)},
		{"TimeControl", control}, {"Match", v.ID.String()}, {"Standing", string(v.Result.Standing)},
	} {
		tags = append(tags, pgn.Tag{Name: pair[0], Value: pair[1]})
	}
	return tags
}
