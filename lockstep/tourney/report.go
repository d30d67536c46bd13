package tourney

import (
	"bytes"
	"slices"

	"rookery/engine/message"
	"rookery/lockstep"
)

// Lacks reports that the chain could hold this result of a match, and does not.
func (g Game) Lacks(match lockstep.MatchID, result lockstep.Result) bool {
	switch {
	case g.Record != nil:
		// That takes in a match which has not ended after all, because the claim was made in a copy that was cut short.
		return match == g.Match && result != g.Result && result.Standing != lockstep.Aborted
	case !result.Over():
		return false
	}
	return result.Standing != lockstep.Aborted || !slices.Contains(g.aborted, match)
}

func (t *Tournament) verify(exported []byte) (*lockstep.Record, Game, error) {
	if len(exported) > MaxRecord {
		return nil, Game{}, message.Errorf("a tournament takes records of at most %d KiB", MaxRecord>>10)
	}
	record, err := lockstep.Verify(t.catalogue, exported)
	if err != nil {
		return nil, Game{}, err
	}
	g, belongs := t.GameOf(record.View().Terms)
	if !belongs {
		return nil, g, message.Errorf("the match is not one of this tournament's")
	}
	return record, g, nil
}

// Report turns a player's record into a decision, if it holds news. It is merged with the copy in the chain,
// because a loser could hand in an early state of the match with a claim at its end.
func (t *Tournament) Report(from lockstep.Key, exported []byte) (_ Decision, news bool, _ error) {
	record, g, err := t.verify(exported)
	switch {
	case err != nil:
		return Decision{}, false, err
	case !slices.Contains(g.Devices[:], from):
		return Decision{}, false, message.Errorf("only its players can report a match")
	}
	match := record.View().ID
	if g.Record != nil && g.Match == match {
		held, _, err := t.verify(g.Record)
		if err != nil {
			return Decision{}, false, err
		}
		record.Merge(held)
	}
	return Decision{Record: record.Share()}, g.Lacks(match, record.Result()), nil
}

func (t *Tournament) record(exported []byte) error {
	record, g, err := t.verify(exported)
	if err != nil {
		return err
	}
	switch match, result := record.View().ID, record.Result(); {
	case match == g.Match && result == g.Result && !bytes.Equal(exported, g.Record):
		// An earlier release may have read another result from it.
		g.Record = exported
	case !g.Lacks(match, result):
		return message.Errorf("the record adds no result")
	case result.Standing == lockstep.Aborted:
		g.aborted = append(slices.Clip(g.aborted), match)
	default:
		g.Record, g.Match, g.Result, g.pairing = exported, match, result, record.View().Terms.Pairing
	}
	t.replace(g)
	return nil
}
