// Package export writes matches and tournaments for other programs, as PGN and CSV. Its text is never translated.
package export

import (
	"fmt"
	"time"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/engine/pgn"
	"rookery/lockstep"
)

// MatchPGN writes the moves that stand in a match. Unlike an exported record, it proves nothing.
func MatchPGN(v lockstep.View, local bool) (string, error) {
	if !v.Started() {
		return "", message.Errorf("the match never started, so it has no moves")
	}
	if !pgn.Holds(v.Starts()[0]) {
		return "", message.Errorf("%s cannot be written as PGN", v.Terms.Conditions.Game)
	}
	g, err := movesPGN(v, matchTags(v, local))
	if err != nil {
		return "", err
	}
	if v.Result.Standing != lockstep.Aborted && v.Result.Standing != lockstep.Disputed {
		g.Result = pgn.ResultOf(v.Result.Outcome)
	}
	g.SetTag("Termination", string(terminationOf(v.Result)))
	return g.String(), nil
}

// A termination is how a game ended, in the words of PGN's standard.
type termination string

const (
	endedNormally   termination = "normal"
	timeForfeit     termination = "time forfeit"
	abandoned       termination = "abandoned"
	rulesInfraction termination = "rules infraction"
	adjudication    termination = "adjudication"
	unterminated    termination = "unterminated"
)

func terminationOf(r lockstep.Result) termination {
	switch reason := r.Outcome.Reason; {
	case r.Standing == lockstep.Forfeit:
		return rulesInfraction
	case r.Standing == lockstep.Aborted:
		return abandoned
	case r.Standing == lockstep.Disputed || !r.Outcome.Over():
		return unterminated
	case reason == lockstep.Abandonment:
		return abandoned
	case reason == engine.Timeout || reason == engine.TimeoutDraw:
		return timeForfeit
	}
	return endedNormally
}

func movesPGN(v lockstep.View, tags []pgn.Tag) (*pgn.Game, error) {
	line := v.Lanes[0].Ply.Line()
	g, err := pgn.New(line[0].Step.Next, tags)
	if err != nil {
		return nil, err
	}
	for _, ply := range line[1:] {
		comment := ""
		if seconds := int(ply.Clocks[ply.Side] / time.Second); v.Terms.Conditions.Time.Timed() {
			comment = fmt.Sprintf("[%%clk %d:%02d:%02d]", seconds/3600, seconds/60%60, seconds%60)
		}
		if err := g.Play(ply.Action, comment); err != nil {
			return nil, err
		}
	}
	return g, nil
}

func matchTags(v lockstep.View, local bool) []pgn.Tag {
	event, control := "Casual game", "-"
	if v.Terms.Conditions.Rated {
		event = "Rated game"
	}
	if t := v.Terms.Conditions.Time; t.Timed() {
		control = fmt.Sprintf("%g+%g", t.Base.Duration().Seconds(), t.Increment.Duration().Seconds())
	} else if t.Slow() {
		control = fmt.Sprintf("1/%.0f", t.Days.Duration().Seconds())
	}
	var tags []pgn.Tag
	for _, pair := range [][2]string{
		{"Event", event}, {"Site", "Rookery"}, {"Date", v.Terms.Date().UTC().Format("2006.01.02")}, {"Round", "-"},
		{"White", tagName(v.Players[engine.White], local)}, {"Black", tagName(v.Players[engine.Black], local)},
		{"TimeControl", control}, {"Match", v.ID.String()}, {"Standing", string(v.Result.Standing)},
	} {
		tags = append(tags, pgn.Tag{Name: pair[0], Value: pair[1]})
	}
	return tags
}

// tagName names a player in a file, which reads the same in every language.
func tagName(p lockstep.Player, local bool) string {
	if local {
		return lockstep.PlainText(p.Name, lockstep.MaxName)
	}
	return p.Label()
}
