package tourney

import (
	"slices"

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
	case r.Score == Undecided && g.Record == nil && !t.Format.SetsRounds() && !t.IsLatest(g):
		return ErrNeedsScore
	}
	g.Ruling = r
	if g.Open() {
		g.Devices = t.devicesOf(g.Players)
	}
	t.replace(g)
	return nil
}

// ErrNeedsScore refuses to take a ruling back that has been built on.
var ErrNeedsScore = message.Errorf("that game can no longer be played, so it needs a score")

// IsLatest reports that nothing has been drawn from a game's score, and that its players have no other to play.
func (t *Tournament) IsLatest(g Game) bool {
	return !t.Over && g.Board.Round == len(t.Played) && !slices.ContainsFunc(g.Players[:], func(player lockstep.Key) bool {
		latest, _ := t.GameOfPlayer(player)
		return latest.Board != g.Board && (t.Format != Arena || latest.Open())
	})
}

// CanReplay reports that a game is the latest, and is settled or waits for a ruling.
func (t *Tournament) CanReplay(g Game) bool { return !g.Open() && t.IsLatest(g) }

func (t *Tournament) anew(g Game) Game {
	return Game{
		Board: g.Board, Players: g.Players, Devices: t.devicesOf(g.Players), Decider: g.Decider, Replays: g.Replays + 1,
		turn: g.turn, firstAttempt: g.attempt() + 1,
	}
}

func (t *Tournament) replay(b Board) error {
	g, err := t.ruledOn(b)
	switch {
	case err != nil:
		return err
	case !t.CanReplay(g):
		return message.Errorf("only a game of the current round can be replayed, once it has ended and before its players play on")
	}
	t.replace(t.anew(g))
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
	case d.Move != nil:
		if g, paired := t.GameOfPlayer(d.Move.Player); paired && g.Open() {
			r = Ruling{Board: g.Board, Score: BothLose}
		}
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
