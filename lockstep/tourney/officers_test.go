package tourney

import (
	"testing"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
)

const deputy = 3

// byDeputy gives the state after a decision of the deputy's.
func byDeputy(t *testing.T, state *Tournament, d Decision) *Tournament {
	t.Helper()
	next, err := state.Apply(state.Sign(identities()[deputy], d))
	if err != nil {
		t.Fatal(err)
	}
	return next
}

func TestOnlyTheChairSignsAndOnlyAnOfficerTakesTheChair(t *testing.T) {
	o := started(t)
	take := Decision{Chair: new(key(deputy))}
	o.refuses(o.Sign(identities()[deputy], take), "not signed by the organiser")
	o.must(Decision{Deputy: new(key(deputy))})
	o.refuses(o.Sign(identities()[deputy], Decision{End: true}), "not signed by the organiser")
	o.refuses(o.Sign(organiser(), Decision{Chair: new(key(0))}), "passes only between")
	o.Tournament = byDeputy(t, o.Tournament, take)
	o.refuses(o.Sign(organiser(), Decision{End: true}), "not signed by the organiser")
	o.refuses(o.Sign(identities()[deputy], Decision{Deputy: new(key(0))}), "only the organiser names")
	o.must(Decision{Chair: &o.Organiser})
	o.must(Decision{Deputy: &lockstep.Key{}})
	o.refuses(o.Sign(identities()[deputy], take), "not signed by the organiser")
}

func TestOfTwoChainsTheOneWithMorePlayHoldsAndOtherwiseTheDeputys(t *testing.T) {
	o := started(t)
	o.must(Decision{Deputy: new(key(deputy))})
	taken := byDeputy(t, o.Tournament, Decision{Chair: new(key(deputy))})
	for range 3 {
		o.must(Decision{Announce: &Announcement{}})
	}
	o.must(Decision{Rule: &Ruling{Board: o.game().Board, Score: BothLose, NoShow: true}})
	if !taken.Outweighs(o.Weight) || o.Outweighs(taken.Weight) || o.Outweighs(o.Weight) {
		t.Error("an organiser who was cut off keeps the chair")
	}
	o.report(engine.Black, o.play(o.terms(), foolsMate, nil), true, BothLose)
	if taken.Outweighs(o.Weight) {
		t.Error("a deputy who was cut off undoes a game")
	}
}

func TestADeputysRulingStopsARatingOnlyInThatTournament(t *testing.T) {
	o := started(t)
	exported := o.play(o.terms(), foolsMate, nil)
	o.report(engine.Black, exported, true, BlackWins)
	o.must(Decision{Deputy: new(key(deputy))})
	taken := byDeputy(t, o.Tournament, Decision{Chair: new(key(deputy))})
	ruled := byDeputy(t, taken, Decision{Rule: &Ruling{Board: o.game().Board, Score: Drawn}})
	ruling := lockstep.Ruling{Pairing: o.Pairing(o.game()), Serial: 99, Overrules: [3]bool{true, true, true}}
	for name, c := range map[string]struct {
		notice lockstep.SignedRuling
		holds  bool
	}{
		"the deputy's":     {ruled.Notices[len(ruled.Notices)-1], true},
		"a stolen warrant": {ruling.SignUnder(o.warrant, identities()[0]), false},
		"another's warrant": {
			ruling.SignUnder(lockstep.NewWarrant(identities()[0], key(0), engine.Hash(o.ID)), identities()[0]), false,
		},
		"another tournament": {
			ruling.SignUnder(lockstep.NewWarrant(organiser(), key(0), engine.Hash{1}), identities()[0]), false,
		},
	} {
		record, err := lockstep.Verify(games.Lookup, exported)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := record.AddRuling(c.notice); (err == nil) != c.holds || record.View().Bearing.Counts == c.holds {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAPlayerWhoMovesKeepsThePointsAndTheOldDeviceCountsNoMore(t *testing.T) {
	o := started(t)
	o.score(WhiteWins, WhiteWins)
	o.nextRound()
	mover, old := o.game().Players[engine.White], o.play(o.terms(), foolsMate, nil)
	o.must(Decision{Admit: &Entrant{Key: key(9), Name: "spare"}})
	o.must(Decision{Move: &Move{Player: mover, Device: key(9)}})
	p, _ := o.At(key(9))
	if _, seated := o.At(mover); seated || p.Key != mover || len(o.Field) != 4 ||
		o.history()[o.index(mover)].points != fullPoint {
		t.Fatalf("%+v in %+v", p, o.Field)
	}
	o.refuses(o.Sign(organiser(), Decision{Record: old}), "not one of this tournament's")
	o.refuses(o.Sign(organiser(), Decision{Admit: &Entrant{Key: key(9)}}), "already joined")
	o.must(Decision{Move: &Move{Player: mover}})
	o.score(Drawn)
	if !o.game().ByHand() || o.game().Basis() != "entered" {
		t.Errorf("%+v", o.game())
	}
}
