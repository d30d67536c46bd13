package tourney

import (
	"cmp"
	"slices"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep"
)

// A Draw is the pairings of a round.
type Draw struct {
	_     struct{}          `cbor:",toarray"`
	Pairs [][2]lockstep.Key // by side
	Byes  []lockstep.Key
}

// A Round is a draw with what has come of it. An arena has only one. That grows, as does a knockout's by its deciders.
type Round struct {
	Games []Game
	Byes  []lockstep.Key
	Rests []Rest

	ties []tie // of a knockout
}

// Swapped has two players change places, or colours if they meet.
func (d Draw) Swapped(a, b lockstep.Key) Draw {
	swap := func(key lockstep.Key) lockstep.Key {
		return cmp.Or(map[lockstep.Key]lockstep.Key{a: b, b: a}[key], key)
	}
	var swapped Draw
	for _, pair := range d.Pairs {
		swapped.Pairs = append(swapped.Pairs, [2]lockstep.Key{swap(pair[0]), swap(pair[1])})
	}
	for _, key := range d.Byes {
		swapped.Byes = append(swapped.Byes, swap(key))
	}
	return swapped
}

// Players lists everybody whom it names.
func (d Draw) Players() []lockstep.Key {
	named := slices.Clone(d.Byes)
	for _, pair := range d.Pairs {
		named = append(named, pair[:]...)
	}
	return named
}

var (
	errUnfinished = message.Errorf("the last round is not finished")
	errNoRound    = message.Errorf("there is no such round to play")
)

// pair checks what is fair in any draw. It does not repeat the organiser's search, which may differ between versions.
func (t *Tournament) pair(d Draw) error {
	switch {
	case t.Format == Arena:
		return t.pairArena(d)
	case t.Format == Knockout:
		return t.pairKnockout(d)
	case !t.RoundDone():
		return errUnfinished
	case len(d.Pairs) == 0 || len(t.Played) == maxRounds || t.Rounds > 0 && len(t.Played) >= t.Rounds+t.Extra:
		return errNoRound
	case t.Format == Swiss && len(d.Byes) > 1:
		return message.Errorf("a Swiss round has at most one bye")
	}
	h := t.history()
	for _, pair := range d.Pairs {
		switch white, black := t.index(pair[0]), t.index(pair[1]); {
		case white < 0 || black < 0:
		case h[white].met[black]:
			return message.Errorf("%s and %s have already met", t.Field[white].Label(), t.Field[black].Label())
		case h[white].faced[black][engine.White] > 0:
			return message.Errorf("%s has already had White against %s", t.Field[white].Label(), t.Field[black].Label())
		}
	}
	if err := t.wantNamed(d, t.due()); err != nil {
		return err
	}
	t.begin(d)
	return nil
}

func (t *Tournament) wantNamed(d Draw, players []int) error {
	named, due := d.Players(), t.keysOf(players)
	slices.SortFunc(named, lockstep.Key.Compare)
	slices.SortFunc(due, lockstep.Key.Compare)
	if !slices.Equal(named, due) {
		return message.Errorf("a draw must name every player once")
	}
	return nil
}

func (t *Tournament) keysOf(players []int) (keys []lockstep.Key) {
	for _, i := range players {
		keys = append(keys, t.Field[i].Key)
	}
	return keys
}

// begin adds a round, which uses up the leaves.
func (t *Tournament) begin(d Draw) {
	round, named := Round{Byes: d.Byes}, slices.Clone(d.Byes)
	for _, p := range t.Field {
		if p.Leave != NoLeave && t.Format != Arena {
			round.Rests, named = append(round.Rests, Rest{Player: p.Key, Leave: p.Leave}), append(named, p.Key)
		}
	}
	t.change(func(p *Player) { p.Leave, p.drawn = NoLeave, true }, named...)
	t.Played, t.starters = append(slices.Clip(t.Played), round), cmp.Or(t.starters, len(t.Field))
	t.addGames(d.Pairs)
}

// addGames puts them at the end of the current round.
func (t *Tournament) addGames(pairs [][2]lockstep.Key) {
	t.Played = slices.Clone(t.Played)
	round := &t.Played[len(t.Played)-1]
	round.Games = slices.Clip(round.Games)
	for _, pair := range pairs {
		g := Game{Board: Board{Round: len(t.Played), Number: len(round.Games) + 1}, Players: pair, turn: t.turn()}
		if earlier, met := t.GameOfPlayer(pair[0]); met && t.Format == Knockout {
			g.Decider = earlier.Decider + 1
		}
		g.Devices = t.devicesOf(pair)
		round.Games = append(round.Games, g)
	}
	t.change(func(p *Player) { p.drawn = true }, Draw{Pairs: pairs}.Players()...)
}

func (t *Tournament) devicesOf(pair [2]lockstep.Key) [2]lockstep.Key {
	return [2]lockstep.Key{t.Field[t.index(pair[0])].Device, t.Field[t.index(pair[1])].Device}
}

// turn is the place in the list of games that the current round has come to.
func (t *Tournament) turn() int {
	if t.Format == Arena {
		return min(len(t.Later), int(int64(t.Elapsed)*int64(len(t.Later)+1)/int64(t.Lasts())))
	}
	return (len(t.Played) - 1) % (len(t.Later) + 1)
}

// ConditionsOf are those under which a game is played.
func (t *Tournament) ConditionsOf(g Game) lockstep.Conditions {
	if g.turn == 0 {
		return t.Conditions
	}
	return t.Later[g.turn-1]
}

// GameOfPlayer is a player's open game in the current round, or else the last one. The tournament may be nil.
func (t *Tournament) GameOfPlayer(player lockstep.Key) (last Game, paired bool) {
	if t == nil {
		return last, false
	}
	games := t.Current().Games
	for i := range games {
		if g := &games[i]; slices.Contains(g.Players[:], player) && (!paired || !last.Open()) {
			last, paired = *g, true
		}
	}
	return last, paired
}

// GameAt is that of whoever plays at a device.
func (t *Tournament) GameAt(device lockstep.Key) (_ Game, paired bool) {
	p, _ := t.At(device)
	return t.GameOfPlayer(p.Key)
}

// Current is the last round that was drawn. It is empty before the start.
func (t *Tournament) Current() Round {
	if len(t.Played) == 0 {
		return Round{}
	}
	return t.Played[len(t.Played)-1]
}

// RoundDone reports that every game of the current round has a score.
func (t *Tournament) RoundDone() bool {
	return !slices.ContainsFunc(t.Current().Games, func(g Game) bool { return g.Score() == Undecided })
}

// Game looks a board up.
func (t *Tournament) Game(b Board) (Game, bool) {
	if b.Round < 1 || b.Round > len(t.Played) || b.Number < 1 || b.Number > len(t.Played[b.Round-1].Games) {
		return Game{}, false
	}
	return t.Played[b.Round-1].Games[b.Number-1], true
}

func (t *Tournament) replace(g Game) {
	t.Played = slices.Clone(t.Played)
	round := &t.Played[g.Board.Round-1]
	round.Games = slices.Clone(round.Games)
	round.Games[g.Board.Number-1] = g
}

// Idle lists those who have no game in the round: a bye is a rest with no leave.
func (r Round) Idle() (idle []Rest) {
	for _, key := range r.Byes {
		idle = append(idle, Rest{Player: key})
	}
	return append(idle, r.Rests...)
}
