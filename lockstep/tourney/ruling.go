package tourney

import (
	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep"
)

// A Ruling is the organiser's word on a game, which goes before any record. An Undecided one takes an earlier one back.
type Ruling struct {
	_      struct{} `cbor:",toarray"`
	Board  Board
	Score  Score
	NoShow bool
}

func (t *Tournament) ruledOn(b Board) (Game, error) {
	g, found := t.Game(b)
	if !found {
		return g, message.Errorf("round %d has no board %d", b.Round, b.Number)
	}
	return g, nil
}

func (t *Tournament) rule(r Ruling) error {
	g, err := t.ruledOn(r.Board)
	switch {
	case err != nil:
		return err
	case r.Score > BothLose:
		return message.Errorf("the ruling has an unknown score")
	}
	g.Ruling = r
	t.replace(g)
	return nil
}

// CanReplay reports that a game is settled, or waits for a ruling, and that no later round has been drawn from its score.
func (t *Tournament) CanReplay(g Game) bool {
	return !t.Over && !g.Open() && g.Board.Round == len(t.Played)
}

func (t *Tournament) replay(b Board) error {
	g, err := t.ruledOn(b)
	switch {
	case err != nil:
		return err
	case !t.CanReplay(g):
		return message.Errorf("only a game of the current round can be replayed, once it has ended")
	}
	t.replace(Game{Board: g.Board, Players: g.Players, Replays: g.Replays + 1, firstAttempt: g.attempt() + 1})
	return nil
}

// noticeOf says which results of a game's match a decision overrules. A ruling that agrees with the record overrules
// nothing.
func (t *Tournament) noticeOf(d Decision) (_ lockstep.Ruling, due bool) {
	var r Ruling
	switch {
	case d.Rule != nil:
		r = *d.Rule
	case d.Replay != nil:
		r = Ruling{Board: *d.Replay, Score: BothLose}
	}
	g, found := t.Game(r.Board)
	notice := lockstep.Ruling{Pairing: t.Pairing(g), Serial: uint32(t.Length)}
	if g.Record != nil {
		notice.Pairing = g.pairing
	}
	for winner := range notice.Overrules {
		notice.Overrules[winner] = r.Score != Undecided && r.Score != ScoreOf(engine.Outcome{Winner: engine.Side(winner)})
	}
	return notice, found
}
