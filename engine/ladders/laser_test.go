package ladders

import (
	"strings"
	"testing"

	"rookery/engine"
)

func TestEachLaserHasItsDirections(t *testing.T) {
	for kind, want := range map[string]string{
		"rail": "d6 f4 d2 b4", "prism": "f6 f2 b2 b6", "star": "d6 f4 d2 b4 f6 f2 b2 b6",
	} {
		drawn(t, Hunt, `
			0
			. . . . . . . k
			. . . . . . . .
			. p . p p p . .
			. . . . . . # .
			. p . P . p # .
			. . . . . . . .
			. p . p . p . .
			. . . . . . . K`, "lasers=0d4:"+kind+":1").
			offers("0d4*0", want).refuses("0d4*0e6", "a "+kind+" laser fires")
	}
}

func TestRailAndPrismReachFourSquaresAndStarTwo(t *testing.T) {
	for kind, want := range map[string]string{"rail": "b1*0b5 d1*0d4 e1*0e3", "prism": "b1*0f5 a1*0d4", "star": "e1*0e3"} {
		drawn(t, Hunt, `
			0
			. . . . . . . k
			. . . . . . . .
			p . . . . . . .
			. p . . . p # .
			. . . p . . # .
			. . . . p . . .
			. . . . . . . .
			N N . N N . . K`, "lasers=0a1:"+kind+":1,0b1:"+kind+":1,0d1:"+kind+":1,0e1:"+kind+":1").
			shots(want)
	}
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . p . .
		. . . . . . # .
		. . . . . . # .
		. . . . . . . .
		. . . . . . . .
		N . . . . . . K`, "lasers=0a1:prism:1").refuses("0a1*0f6", "up to 4 squares diagonally")
}

func (s scene) shots(want string) {
	s.t.Helper()
	var got []string
	for _, a := range s.g.Plays() {
		if a.Kind == Shoot {
			got = append(got, string(a.Action())[1:])
		}
	}
	s.sameSet("shots", got, strings.Fields(want))
}

func TestAPickupGivesAmmoShots(t *testing.T) {
	for option, want := range map[string]string{"": "3", "1": "1", "5": "5"} {
		drawn(t, Hunt, `
			0
			. . . . . . . k
			. . . . . . . .
			. . . . . . . .
			. . . . . . # .
			. . . . . . # .
			/ . . . . . . .
			. . . . . . . .
			R . . . . . . K`, "", "ammo="+option).
			play("0a1:0a3").lists("prism= lasers=0a3:prism:" + want)
	}
}

func TestAShotDestroysTheFirstEnemyAndCostsAShotAndTheTurn(t *testing.T) {
	s := drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . p . . # .
		. . . p . . # .
		. . . + . . . .
		. . . N . . . .
		N . . . . . . K`, "lasers=0d2:rail:2").
		refuses("0d2*0d5", "in the beam's way").refuses("0d2*0c2",
		"there is none on 0c2").refuses("0a1*0d4", "holds no laser")
	s.play("0d2*0d4").awaits(engine.TurnBlack).shows("0", "Kh1 kh8 Na1 Nd2 pd5").lists("lasers=0d2:rail:1 life=0d3").
		play("0h8:0h7 0d2*0d5").lists("lasers=")
}

func TestABeamStopsAtAFriendOrALadderAndStaysOnItsFloor(t *testing.T) {
	drawn(t, Hunt, `
		0                 +1
		. . . . . . . k | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . p . . . | . . . . . . . .
		. . . . P . # . | . . . . . . . .
		. . . . N . # p | . # p . . . # .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . K | . . . . . . . .`, "lasers=0e4:rail:1").
		offers("0e4*", "").refuses("0e4*0e6", "in the beam's way").refuses("0e4*0h4", "in the beam's way").
		refuses("0e4*+1c4", "stays on its floor").refuses("0e4*0e5", "fired at an enemy")
}

func TestAKingsBeamPiercesToTheEndOfItsRangeOrAFriendOrALadder(t *testing.T) {
	s := drawn(t, Hunt, `
		0                 +1
		. . . . n . . . | . . . . . . . k
		. . . . p . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . p . # . | . . . . . . . .
		. p P p K p # p | . # . . . . # .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .`, "lasers=0e4:rail:3").offers("0e4*0", "e5 d4 f4")
	s.play("0e4*0e5").shows("0", "Ke4 pd4 Pc4 pb4 pf4 ph4").lists("lasers=0e4:rail:2")
	s.play("0e4*0d4").shows("0", "Ke4 pe5 pe7 ne8 Pc4 pb4 pf4 ph4")
	s.play("0e4*0f4").shows("0", "Ke4 pe5 pe7 ne8 pd4 Pc4 pb4 ph4")
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		p . . . . . . .
		p . . . . . # .
		. . . . . . # .
		p . . . . . . .
		. . . . . . . .
		K . . . . . . .`, "lasers=0a1:rail:1").play("0a1*0a3").shows("0", "Ka1 pa6 kh8")
}

func TestALoadedPieceLeavesALaserLyingAndAnEmptyOneTakesIt(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		p . . . . . . .
		. . . . . . # .
		. . . . . . # .
		* . . . . . . .
		. . . . . . . .
		R . . . . . . K`, "lasers=0a1:rail:1").
		play("0a1:0a3").lists("lasers=0a3:rail:1 star=0a3").
		play("0h8:0h7 0a3*0a6 0h7:0h8").lists("lasers= star=0a3").
		play("0a3:0a2 0h8:0h7 0a2:0a3").lists("lasers=0a3:star:3 star=")
}

func TestAHitKingSpendsTwoBankedLivesOrElseAKingLife(t *testing.T) {
	for before, after := range map[string]string{
		"bank=0,0": "bank= kings=3,2", "bank=2,1": "bank=2,1 kings=3,2",
		"bank=0,2": "bank= kings=3,3", "bank=0,5": "bank=0,3 kings=3,3", "bank=0,2 kings=1,1": "bank= kings=1,1",
	} {
		drawn(t, Hunt, `
			0
			. . . . . . . k
			. . . . . . . .
			. . . . . . . .
			. . . . . . # N
			. . . . . . # .
			. . . . . . . .
			. . . . . . . .
			. . . . . . . K`, "lasers=0h5:rail:3 "+before).
			play("0h5*0h8").lists(after).shows("0", "Kh1 Nh5 kh8").awaits(engine.TurnBlack)
	}
}

func TestAKingWithNoLivesLeftLosesInEveryMode(t *testing.T) {
	for _, mode := range []Mode{Escape, Hunt, Siege, Flag} {
		drawn(t, mode, `
			0
			. . . . . . . k
			p . . . . . . .
			. . . . . . . .
			. . . . . . # -
			. . . . . N # .
			. . . . . . . .
			P . . . . . . .
			. . . . . . . K`, "", "king-lives=2").
			play("0f4:0h5 0a7:0a6 0h5*0h8").lists("kings=2,1").
			play("0a6:0a5 0h5*0h8").ends(engine.White, KingKilled).refuses("0a5:0a4", "the game is over")
	}
}

func TestAShotMayAnswerACheckButNotUncoverOne(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . p . . # .
		. . . . . . # .
		. . . N . . . .
		. . . . . . . .
		. . . r . . . K`, "lasers=0d3:rail:1").
		offers("0d3*0", "d1").refuses("0d3*0d5", "leaves White's king in check")
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # .
		. . . . . . # .
		. . . N . . . .
		. . . . . . . .
		r . . n . . . K`, "lasers=0d3:rail:1").refuses("0d3*0d1", "leaves White's king in check")
}

func TestAShotThatWinsAtOnceIsLegalInCheck(t *testing.T) {
	for kings, want := range map[string]string{"kings=3,1": "0h8", "kings=3,2": "", "kings=3,1 bank=0,2": ""} {
		drawn(t, Hunt, `
			0
			. . . . . . . k
			. . . . . . . .
			. . . . . . . .
			. . . . . . # N
			. . . . . . # .
			. . . . . . . .
			. . . . . . . .
			r . . . . . . K`, "lasers=0h5:rail:1 "+kings).offers("0h5*", want)
	}
}
