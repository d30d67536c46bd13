package lockstep

import (
	"testing"
	"time"

	"rookery/engine"
)

func TestAnotherMoveForAnEarlierPlaceLeavesAFinishedMatchAsItIs(t *testing.T) {
	for _, edition := range []Edition{firstEdition, CurrentEdition} {
		for _, moves := range [][2]string{{"e2e4 f7f6", "d2d4 g7g5 d1h5"}, {"e2e4 f7f6 d2d4 g7g5", "d1h5"}} {
			d := newDuelOfEdition(t, ratedBlitz, edition)
			d.play(moves[0])
			other := d.white.forge(entry{Action: "g1f3"})
			stale := d.white.copyWith(other)
			d.play(moves[1])
			want := d.white.view().Result
			stale.Merge(d.black.match.record)
			if stale.Result() != want {
				t.Errorf("a copy that had the other move first has %+v", stale.Result())
			}
			d.black.takes(other)
			d.want(Proved, engine.Win(engine.White, engine.Checkmate))
			d.wantRated("white")
		}
	}
}

func TestTheMoveThatTheOpponentGotFirstStandsEvenAgainstAMate(t *testing.T) {
	d := newDuel(t, blitz)
	d.play("e2e4 f7f6 d2d4 g7g5")
	mate, quicker := d.white.forge(entry{Action: "d1h5"}), d.white.forge(entry{Action: "g1f3", Used: 1})
	d.wait(time.Minute)
	d.play("g1f3")
	d.black.takes(mate)
	d.black.takes(quicker)
	d.want(Unfinished, engine.Outcome{})
	d.wantClocks(124*time.Second, 182*time.Second)
	if got := d.white.copyWith().View().Lanes[0].Ply.Action; got != "g1f3" {
		t.Errorf("the line ends with %s", got)
	}
}

func TestACopyOnAnotherBranchComesOverToTheOpponentsOrInTheFirstEditionForfeits(t *testing.T) {
	for _, edition := range []Edition{firstEdition, CurrentEdition} {
		d := newDuelOfEdition(t, casual, edition)
		d.cut()
		_ = d.black.receive(d.white.forge(entry{Action: "d2d4"}))
		d.white.must(Act{Action: "e2e4"})
		d.black.must(Act{Action: "d7d5"})
		d.white.restart()
		d.link()
		if edition == firstEdition {
			d.want(Forfeit, engine.Win(engine.Black, "forfeit"))
			continue
		}
		d.play("c2c4 d5c4")
		d.want(Unfinished, engine.Outcome{})
	}
}

func TestAFloodOfForksForfeits(t *testing.T) {
	d := newDuel(t, blitz)
	d.play("e2e4 e7e5")
	var forks [][]byte
	for used := range Millis(maxForks + 2) {
		forks = append(forks, d.white.forge(entry{Action: "g1f3", Used: used}))
	}
	for _, fork := range forks {
		d.want(Unfinished, engine.Outcome{})
		d.black.takes(fork)
	}
	d.want(Forfeit, engine.Win(engine.Black, "forfeit"))
}
