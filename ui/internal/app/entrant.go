package app

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"maps"
	"slices"
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/p2p"
)

// The ways in which a player's tournament ends.
var (
	ErrTournamentOver = errors.New("the tournament is over")
	ErrWithdrawn      = errors.New("you are not in the tournament")
)

// knockEvery is how often Black asks whether White is ready.
const knockEvery = 300 * time.Millisecond

// Enter asks the organiser for a place, or for one's place back.
func (t *Tournament) Enter(player Player) { t.ask(toEnter, player) }

// Withdraw gives the place up. A game that is not being played is lost.
func (t *Tournament) Withdraw() { t.ask(toWithdraw, Player{}) }

func (t *Tournament) ask(w wish, player Player) {
	t.update(func() { t.wish, t.player, t.part.Plays, t.problem = w, player, w == toEnter, nil })
	t.keepPart()
	t.poke.Fire()
}

// Asking reports that the organiser has yet to answer Enter or Withdraw.
func (t *Tournament) Asking() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.wish != noWish
}

// Plays reports that this home has asked for a place, and has not given it up.
func (t *Tournament) Plays() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.part.Plays
}

// OwnGame is this player's game in the current round, if it has one.
func (t *Tournament) OwnGame() (tourney.Game, bool) { return gameOf(t.State(), t.network.home.Key()) }

func gameOf(state *tourney.Tournament, player lockstep.Key) (tourney.Game, bool) {
	if state != nil {
		for _, g := range state.Current().Games {
			if g.SideOf(player) != engine.Nobody {
				return g, true
			}
		}
	}
	return tourney.Game{}, false
}

// TimeLeft is how long this player has to get ready for its game, or at the board to make a first move.
func (t *Tournament) TimeLeft() time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	return max(0, time.Until(t.deadline))
}

// noteMatch takes up a match that has been changed or mended while it was closed.
func (t *Tournament) noteMatch(s Summary) {
	if !s.Details.Imported && bytes.Contains(s.Terms.Pairing, t.ID[:]) {
		t.update(func() {
			if _, known := t.matches[s.ID]; !known {
				t.matches[s.ID] = lockstep.Result{}
			}
		})
		t.poke.Fire()
	}
}

// Overruled reports that a match no longer matters to the tournament, though it has not ended.
func (t *Tournament) Overruled(v lockstep.View) bool {
	state := t.State()
	if state == nil || v.Result.Over() {
		return false
	}
	g, belongs := state.GameOf(v.Terms)
	return belongs && (state.Over || g.Ruling.Score != tourney.Undecided)
}

// AwaitOverruled returns when that is so of a table's match, or the context ends.
func (t *Tournament) AwaitOverruled(ctx context.Context, table *Table) {
	for changed := t.Changed(); ctx.Err() == nil && !t.Overruled(table.View()); changed = t.Changed() {
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
}

// findMatches picks up the matches of an earlier run, whose ends the organiser may lack.
func (t *Tournament) findMatches() {
	all, _ := t.network.home.All() // History reports a folder that cannot be read
	for _, s := range all {
		t.noteMatch(s)
	}
}

// nextVisit also gives what to do, with the lock held, once the organiser has answered it.
func (t *Tournament) nextVisit() (v visit, done func()) {
	t.mu.Lock()
	v = visit{Tournament: t.ID, Wish: t.wish}
	ready, matches := t.ready, maps.Clone(t.matches)
	t.mu.Unlock()
	if v.Wish == toEnter {
		v.Name = t.network.name()
	}
	if ready {
		v.Attendance = waiting
	}
	var reported Summary
	if state := t.State(); state != nil {
		v.Length, v.Head = uint32(state.Length), state.Head
		for id, told := range matches {
			s := t.standing(id)
			switch g, belongs := state.GameOf(s.Terms); {
			case !belongs:
			case g.Open() && !s.Result.Over() && t.network.table(id) != nil:
				v.Attendance = max(v.Attendance, t.attendanceAt(id))
			case s.Result != told && g.Lacks(id, s.Result):
				reported = s
			}
		}
	}
	if reported.Result.Standing != "" {
		stored, _ := t.network.home.archive.Read(reported.ID) // the organiser refuses what cannot be read
		if v.Record = lockstep.Share(stored.Items); len(v.Record) > tourney.MaxRecord {
			v.Record = nil
			t.update(func() {
				t.matches[reported.ID], t.problem = reported.Result, errors.New("the match is too long to hand in: ask the organiser to rule on it")
			})
		}
	}
	return v, func() {
		if t.wish == v.Wish {
			t.wish = noWish
		}
		if v.Record != nil {
			t.matches[reported.ID] = reported.Result
		}
	}
}

// standing spares an open match the replay of its file.
func (t *Tournament) standing(id lockstep.MatchID) Summary {
	if table := t.network.table(id); table != nil {
		v := table.View()
		return Summary{ID: id, Terms: v.Terms, Result: v.Result}
	}
	s, _ := t.network.home.summary(id) // one that cannot be read belongs to no game
	return s
}

func (t *Tournament) attendanceAt(id lockstep.MatchID) attendance {
	switch table := t.network.table(id); {
	case table == nil || !table.View().Linked:
		return waiting
	case table.OwesFirstMove():
		return toBegin
	}
	return atTheBoard
}

// NextMatch makes the player ready, and gives the next match once the opponent is ready too. That needs no organiser.
func (t *Tournament) NextMatch(ctx context.Context) (lockstep.MatchID, error) {
	setReady := func(ready bool) {
		t.update(func() { t.ready = ready })
		t.poke.Fire()
	}
	setReady(true)
	defer setReady(false)
	for ctx.Err() == nil && t.ctx.Err() == nil {
		changed, asking, state := t.Changed(), t.Asking(), t.State()
		g, paired := t.OwnGame()
		switch {
		case state == nil:
		case state.Over:
			return lockstep.MatchID{}, ErrTournamentOver
		case paired && g.Open():
			if id, seated := t.sitDown(ctx, state, g); seated {
				t.update(func() { t.matches[id] = lockstep.Result{} })
				return id, nil
			}
		case !asking && !t.isIn(state):
			return lockstep.MatchID{}, ErrWithdrawn
		}
		select {
		case <-changed:
		case <-ctx.Done():
		case <-t.ctx.Done():
		}
	}
	return lockstep.MatchID{}, context.Canceled
}

func (t *Tournament) isIn(state *tourney.Tournament) bool {
	p, _ := state.Player(t.network.home.Key())
	return !p.Withdrawn
}

// sitDown waits for the opponent, for as long as the game stays as it is. White hosts, under a token that both can work out,
// so whichever of them is restarted finds the same match and never signs a second.
func (t *Tournament) sitDown(ctx context.Context, state *tourney.Tournament, g tourney.Game) (_ lockstep.MatchID, seated bool) {
	n, pairing := t.network, state.Pairing(g)
	seek, white := p2p.Seek{Token: pairingToken(pairing), Conditions: state.Conditions}, g.Players[engine.White]
	// The match may be one whose file is damaged, and comes back meanwhile.
	known := t.countMatches()
	if s, stored := n.home.matchWithToken(white, seek.Token); stored {
		return s.ID, !s.Result.Over()
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		defer cancel()
		for changed := t.Changed(); ctx.Err() == nil && t.ctx.Err() == nil && t.stillDue(g, pairing) && t.countMatches() == known; changed = t.Changed() {
			select {
			case <-changed:
			case <-ctx.Done():
			}
		}
	}()
	occasion := event{pairing, t.organiser, t.State().Unarbitrated()}
	t.mu.Lock()
	player := t.player
	t.mu.Unlock()
	if white == n.home.Key() {
		offer, err := n.offer(&Offer{only: &g.Players[engine.Black], event: occasion, player: player}, seek)
		if err != nil {
			t.complain(err)
			pause(ctx, knockEvery)
			return lockstep.MatchID{}, false
		}
		id, err := offer.Wait(ctx)
		return id, err == nil
	}
	for ; ctx.Err() == nil; pause(ctx, knockEvery) {
		id, err := n.join(ctx, n.node.InviteAt(white, seek.Token, nil), &seek.Conditions, occasion, player)
		if err == nil {
			return id, true
		}
		if ctx.Err() == nil && !errors.Is(err, p2p.ErrSeatGone) {
			t.complain(err)
		}
	}
	return lockstep.MatchID{}, false
}

func pairingToken(pairing []byte) p2p.Token {
	sum := sha256.Sum256(pairing)
	return p2p.Token(sum[:])
}

func (t *Tournament) countMatches() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.matches)
}

func (t *Tournament) stillDue(g tourney.Game, pairing []byte) bool {
	state := t.State()
	now, _ := state.Game(g.Board)
	return !state.Over && now.Open() && slices.Equal(state.Pairing(now), pairing)
}
