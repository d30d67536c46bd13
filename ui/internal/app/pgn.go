package app

import (
	"errors"
	"fmt"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/games"
	"rookery/engine/pgn"
	"rookery/lockstep"
)

// PGN writes the moves that stand in a chess match. Unlike an exported record, it proves nothing.
func PGN(v lockstep.View, local bool) (string, error) {
	if !v.Started() {
		return "", errors.New("the match never started, so it has no moves")
	}
	conditions, line := v.Terms.Conditions, v.Lanes[0].Ply.Line()
	entry, err := games.Find(conditions.Game)
	start, isChess := line[0].Step.Next.(*chess.Game)
	if err != nil || !isChess {
		return "", fmt.Errorf("%s cannot be written as PGN", conditions.Game)
	}
	g := pgn.Game{
		Event: "Casual game", Site: "Rookery", Date: v.Terms.Date().UTC(), Start: start,
		White: PlayerWords(v.Players[engine.White], local), Black: PlayerWords(v.Players[engine.Black], local),
	}
	if conditions.Rated {
		g.Event = "Rated game"
	}
	if entry.Name != "standard" {
		g.Variant = entry.Title
	}
	if v.Result.Standing != lockstep.Aborted && v.Result.Standing != lockstep.Disputed {
		g.Outcome = v.Result.Outcome
	}
	control := "-"
	if t := conditions.Time; t.Timed() {
		control = fmt.Sprintf("%g+%g", t.Base.Duration().Seconds(), t.Increment.Duration().Seconds())
	}
	g.Extra = []pgn.Tag{{Name: "TimeControl", Value: control}, {Name: "Match", Value: v.ID.String()}, {Name: "Standing", Value: string(v.Result.Standing)}}
	for _, ply := range line[1:] {
		move := pgn.Move{SAN: ply.Step.Label}
		if conditions.Time.Timed() {
			move.Clock = &ply.Clocks[ply.Side]
		}
		g.Moves = append(g.Moves, move)
	}
	return g.String(), nil
}
