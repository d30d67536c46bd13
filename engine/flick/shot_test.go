package flick

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"rookery/engine"
	"rookery/engine/internal/board"
)

func TestTheStrikerGoesHitOrMissUnlessHeIsTheKing(t *testing.T) {
	g := play(t, stand("Pa2 Ke1 ke8"), "w0>@a8")
	wantLeft(t, g, "w1 b0")
	g = play(t, g, "b0>@h8")
	wantLeft(t, g, "w1 b0")
	if g.quiet != 1 || g.at[armySize] == Centre(60) {
		t.Errorf("after the king's shot: %s", g.Position())
	}
}

func TestOwnPiecesToppleAndAPieceThatStandsStaysWhereItStops(t *testing.T) {
	wantLeft(t, play(t, stand("Ra1 Pa3 Ke1 ke8"), "w0>w1"), "w2 b0")
	g := play(t, stand("Pa1 Ke1 ra7 ke8"), "w0>b0")
	if at := g.at[armySize]; g.roles[armySize] != board.Rook || at == Centre(SquareUnder(at)) {
		t.Errorf("%s", g.Position())
	}
}

func TestARestingPieceDeliversNoImpactAndAGlancingBlowLittle(t *testing.T) {
	g := stand("Qd1 Ke1 pd4 ke8")
	full, glancing := g.Preview(Aim{0, 16384}), g.Preview(Aim{0, 16384 + 2100})
	if full.Striker.impact != 0 || !full.Target.Topples || glancing.Target.Piece != armySize || glancing.Target.Topples {
		t.Errorf("%+v\n%+v", full, glancing)
	}
}

func TestAnEnemyThatDamagesAKingVanishesAtOnce(t *testing.T) {
	// Unless it vanished, the queen would glance on into the pawn.
	after, hits := shoot(t, from(t, "w0Q@3.1,1 w1K@7,1 b0K@3.5,4 b1P@1.7,5.2"), "w0>16384")
	if len(hits) != 1 || !hits[0].on(0).Executed || after.life[engine.Black] == FullLife {
		t.Errorf("%+v", hits)
	}
	after, hits = shoot(t, from(t, "w0Q@3.1,1 w1K@7,1 b0R@3.5,4 b1P@1.7,5.2 b2K@7,7"), "w0>16384")
	if len(hits) < 2 || hits[1].on(0).Piece != 0 || hits[1].on(armySize+1).Piece == NoPiece ||
		after.life[engine.Black] != FullLife {
		t.Errorf("with a rook in the king's place: %+v", hits)
	}
}

func TestAPieceKnockedIntoTheEnemyKingIsExecutedAndOneOfHisOwnIsSpared(t *testing.T) {
	// The pawn's blow is too weak to topple a rook.
	after, _ := shoot(t, stand("Pd1 Rd7 Ka1 kd8"), "w0>w1")
	wantLeft(t, after, "w2 b0")
	// A pawn's blow would not get through a bodyguard of that weight.
	g := stand("Pd1 Ka1 kd8 rd7")
	g.version = Unguarded
	spared, _ := shoot(t, g, "w0>b1")
	wantLeft(t, spared, "w1 b0 b1")
	if spared.life[engine.Black] == FullLife || spared.life != after.life {
		t.Errorf("the kings have %v and %v", after.life, spared.life)
	}
}

func TestABlowThatJustReachesAKingTakesOneAndAWeakerOneIsNotPunished(t *testing.T) {
	g := stand("Pd1 Ka1 kd8")
	aim := Aim{0, 16384}
	for g.Preview(Aim{0, aim.Angle + 1}).Target.Damage > 0 {
		aim.Angle++
	}
	last, next := g.Preview(aim), g.Preview(Aim{0, aim.Angle + 1})
	if last.Target.Damage != 1 || !last.Striker.Executed || next.Target.Piece != armySize || next.Striker.Executed {
		t.Errorf("%+v\n%+v", last, next)
	}
}

func TestKingsThatTouchDuelWithTheirBodyguards(t *testing.T) {
	// White's king comes up from below. A rook 1.5 away adds 5, or 10 in front; one 3 away adds nothing.
	for _, c := range []struct {
		position string
		scores   [2]int
		want     engine.Outcome
	}{
		{"", [2]int{100, 100}, engine.Draw(BothKingsFell)},
		{"life=61,60", [2]int{61, 60}, engine.Win(engine.White, KingFell)},
		{"life=64,60 b1R@4,6.5", [2]int{64, 65}, engine.Win(engine.Black, KingFell)},
		{"life=66,60 b1R@5.5,5", [2]int{66, 65}, engine.Win(engine.White, KingFell)},
		{"life=66,60 b1R@5.2,4.1", [2]int{66, 70}, engine.Win(engine.Black, KingFell)},
		{"life=60,60 b1R@1,5", [2]int{60, 60}, engine.Draw(BothKingsFell)},
		{"life=61,60 b1P@6.5,5 b2P@1.5,5", [2]int{61, 61}, engine.Draw(BothKingsFell)},
	} {
		after, hits := shoot(t, from(t, "w0K@4,1 b0K@4,5 "+c.position), "w0>b0")
		if got := [2]int{hits[0].on(0).Score, hits[0].on(armySize).Score}; !hits[0].Duel ||
			got != c.scores || after.Outcome() != c.want {
			t.Errorf("%s: %v and %v", c.position, got, after.Outcome())
		}
	}
}

func TestAToppledPieceIsNoBodyguardAndADuelNeedsNoShotOfTheKings(t *testing.T) {
	// The pawn topples its own bishop, which nudges Black's king into White's.
	_, hits := shoot(t, from(t, "b0P@4,7.6 b1B@4,5.8 b2K@4,5 w0K@4,4.2 turn=black"), "b0>b1")
	i := slices.IndexFunc(hits, func(h Hit) bool { return h.Duel })
	if i < 0 {
		t.Fatalf("no duel: %+v", hits)
	}
	// The pawn has not toppled. It is about 1.4 behind the king, and adds 2.
	if got, life := hits[i].on(armySize+2).Score, FullLife-hits[1].on(armySize+2).Damage; got != int(life)+2 {
		t.Errorf("he scores %d with %d life", got, life)
	}
}

func TestFellingOnesOwnKingLosesAndFellingBothDraws(t *testing.T) {
	if got := play(t, from(t, "w0Q@4,1 w1K@4,3 b0K@1,7 life=5,5"),
		"w0>w1").Outcome(); got != engine.Win(engine.Black, KingFell) {
		t.Errorf("%v", got)
	}
	after, hits := shoot(t, from(t, "w0Q@4,1 w1K@4,3 b0K@4,4 life=5,5"), "w0>w1")
	if after.Outcome() != engine.Draw(BothKingsFell) || slices.ContainsFunc(hits, func(h Hit) bool { return h.Duel }) {
		t.Errorf("%v after %+v", after.Outcome(), hits)
	}
}

func TestALabelSaysWhatTheShotDidToTheEnemy(t *testing.T) {
	for position, want := range map[string]string{
		"w0P@0.5,1.5 w1K@4.5,0.5 b0K@4.5,7.5":                     "Pa2",
		"w0R@3.5,0.5 w1K@4.5,0.5 b0K@0.5,7.5 b1P@3.5,2 b2P@3.5,3": "Rd1 ×2",
		"w0P@3.5,3.5 w1K@4.5,0.5 b0K@3.5,4.5":                     "Pd4 −39",
		"w0P@3.5,3.5 w1K@4.5,0.5 b0K@3.5,4.5 life=100,20":         "Pd4 −20#",
	} {
		if got := step(t, from(t, position), "w0>16384").Label; got != want {
			t.Errorf("%s, want %s", got, want)
		}
	}
}

func TestAShotLeavesASoundBoardAndItsPreviewAndFilmAreTrue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := crowd(t)
		before, aim := *g, anyAim(t, g)
		s := step(t, g, string(aim.Action()))
		after, film := s.Next.(*Game), s.Events[0].(Shot).Film()
		pause := film.Length() + Fade + map[engine.RulesVersion]time.Duration{Guarded: WindUp}[g.version]
		if *g != before || s.Pause != pause || film.Places(0) != g.at {
			t.Fatalf("the shot changed the old state, or its film has another start or length")
		}
		for p := range after.Pieces() {
			if film.Places(film.Length())[p.ID] != p.At {
				t.Fatalf("the film leaves %v elsewhere", p.ID)
			}
		}
		// Reading a position refuses pieces that overlap or cross the rim.
		if after.turn != engine.TurnOver && again(t, after) != *after {
			t.Fatalf("%s reads as another state", after.Position())
		}
		preview, first := g.Preview(aim), film.Hits[0]
		if preview.Striker != first.on(aim.Striker) || preview.Target != first.on(preview.Target.Piece) ||
			preview.At != film.Places(first.Time)[aim.Striker] {
			t.Fatalf("the preview is %+v, but the first hit %+v", preview, first)
		}
	})
}

func TestAShotTurnedHalfRoundWithTheColoursSwappedGivesTheTurnedResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := crowd(t)
		aim := anyAim(t, g)
		numbers := rapid.Permutation([]ID{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}).Draw(t, "numbers")
		twin := func(id ID) ID { return firstOf(id.Side().Other()) + numbers[id%armySize] }
		turn := func(g *Game) Game {
			turned := Game{version: g.version, life: [2]Life{g.life[1], g.life[0]}, quiet: g.quiet, turn: g.turn}
			if g.turn != engine.TurnOver {
				turned.turn = engine.TurnOf(g.turn.Side().Other())
			}
			for p := range g.Pieces() {
				turned.put(Piece{twin(p.ID), p.Role, p.At.Turned()})
			}
			return turned
		}
		got := Aim{twin(aim.Striker), aim.Angle + 1<<15}.after(new(turn(g)))
		if want := turn(new(aim.after(g))); got != want {
			t.Fatalf("%s\nwant\n%s", got.Position(), want.Position())
		}
	})
}
