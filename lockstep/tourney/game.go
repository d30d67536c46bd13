package tourney

import (
	"fmt"
	"slices"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/canon"
)

// Points are counted in halves.
type Points int

const (
	halfPoint Points = 1
	fullPoint Points = 2
)

// Float is the number of whole points.
func (p Points) Float() float64 { return float64(p) / 2 }

func (p Points) String() string {
	switch {
	case p == halfPoint:
		return "½"
	case p%2 == 1:
		return fmt.Sprintf("%d½", p/2)
	}
	return fmt.Sprintf("%d", p/2)
}

// A Score is how a game's point is shared.
type Score uint8

// The scores.
const (
	Undecided Score = iota
	WhiteWins
	BlackWins
	Drawn
	BothLose
)

func (s Score) String() string { return [...]string{"*", "1-0", "0-1", "1/2-1/2", "0-0"}[s] }

// ScoreOf is the score for a match that has ended.
func ScoreOf(o engine.Outcome) Score {
	return [...]Score{engine.White: WhiteWins, engine.Black: BlackWins, engine.Nobody: Drawn}[o.Winner]
}

// For is what a side gets.
func (s Score) For(side engine.Side) Points {
	switch s {
	case WhiteWins + Score(side):
		return fullPoint
	case Drawn:
		return halfPoint
	}
	return 0
}

// A Board names one game of a tournament. Both numbers count from 1.
type Board struct {
	_             struct{} `cbor:",toarray"`
	Round, Number int
}

// A Game is two players' meeting in a round.
type Game struct {
	Board   Board
	Players [2]lockstep.Key // by side
	Devices [2]lockstep.Key // the same
	Decider int             // counts those that follow a draw in a knockout
	// Record is the exported record of Match. It is nil until one has ended, other than by an abort.
	Record  []byte
	Match   lockstep.MatchID
	Result  lockstep.Result
	Ruling  Ruling
	Replays int // that the organiser has ordered

	turn         int                // in the list of games
	pairing      []byte             // in the terms of Match
	firstAttempt int                // since the last replay
	aborted      []lockstep.MatchID // since then; each is followed by a new attempt
}

func (g Game) attempt() int { return g.firstAttempt + len(g.aborted) }

// Score is the ruling, or else the record's result.
func (g Game) Score() Score {
	if g.Ruling.Score != Undecided || !g.Result.Scores() {
		return g.Ruling.Score
	}
	return ScoreOf(g.Result.Outcome)
}

// Open reports that the players have yet to finish a match.
func (g Game) Open() bool {
	return g.Ruling.Score == Undecided && g.Record == nil && len(g.aborted) < maxAborts
}

// ByHand reports a game on a wooden board, whose result the chair types in.
func (g Game) ByHand() bool { return slices.Contains(g.Devices[:], lockstep.Key{}) }

// Online reports an open game that is played at two devices.
func (g Game) Online() bool { return g.Open() && !g.ByHand() }

// SideAt is Nobody for a device at which the game is not played.
func (g Game) SideAt(device lockstep.Key) engine.Side { return Game{Players: g.Devices}.SideOf(device) }

// NeedsRuling reports that only the organiser can settle the game.
func (g Game) NeedsRuling() bool { return !g.Open() && g.Score() == Undecided }

// SideOf is Nobody for a player who is not in the game.
func (g Game) SideOf(player lockstep.Key) engine.Side {
	if side := slices.Index(g.Players[:], player); side >= 0 {
		return engine.Side(side)
	}
	return engine.Nobody
}

// A pairing ties a match's terms to one attempt at one game.
type pairing struct {
	_          struct{} `cbor:",toarray"`
	Tournament ID
	Board      Board
	Attempt    int
}

// Pairing is what the terms of the game's next match must hold.
func (t *Tournament) Pairing(g Game) []byte {
	return canon.Encode(pairing{Tournament: t.ID, Board: g.Board, Attempt: g.attempt()})
}

// Seat names the seat that White holds open. Two officers may have drawn one board otherwise, so it has more than the
// pairing, except in a tournament of 0.1.0's, whose stored matches are found by that.
func (t *Tournament) Seat(g Game) []byte {
	if t.Unarbitrated() {
		return t.Pairing(g)
	}
	return slices.Concat(t.Pairing(g), g.Devices[engine.Black][:], canon.Encode(t.ConditionsOf(g)))
}

// Unarbitrated reports that 0.1.0 founded the tournament, so that the terms of its games may name no arbiter.
func (t *Tournament) Unarbitrated() bool { return t.Scoring == firstScoring }

// Made reports that a match was paired in this tournament, even if that pairing has since been given up.
func (id ID) Made(terms lockstep.Terms) bool {
	p, err := canon.Decode[pairing](terms.Pairing)
	return err == nil && p.Tournament == id
}

// GameOf finds the game that a match with these terms is played for.
func (t *Tournament) GameOf(terms lockstep.Terms) (Game, bool) {
	p, err := canon.Decode[pairing](terms.Pairing)
	g, found := t.Game(p.Board)
	arbitrated := terms.Arbiter == t.Organiser || t.Unarbitrated() && terms.Edition < lockstep.CurrentEdition
	return g, err == nil && found && p.Tournament == t.ID && g.firstAttempt <= p.Attempt &&
		p.Attempt <= g.attempt() && arbitrated && terms.Conditions.Equal(t.ConditionsOf(g)) &&
		g.Devices == [2]lockstep.Key{terms.Players[lockstep.Host].Key, terms.Players[lockstep.Guest].Key}
}

// Basis says in one word what a game's score rests on. It is empty while the game is to be played.
func (g Game) Basis() string {
	switch {
	case g.Ruling.Score != Undecided && g.Ruling.NoShow:
		return "no-show"
	case g.Ruling.Score != Undecided && g.ByHand():
		return "entered"
	case g.Ruling.Score != Undecided:
		return "ruled"
	case g.NeedsRuling() && g.Record == nil:
		return string(lockstep.Aborted)
	}
	return string(g.Result.Standing)
}
