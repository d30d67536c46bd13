package flick

import (
	"testing"

	"rookery/engine"
)

func choose(g *Game, level engine.Level, seed uint64) string {
	return string(g.Choose(engine.Brief{Side: g.Turn().First(), Level: level, Seed: seed}))
}

func TestTheComputerFinishesAKingThatItCanReachOnlyOffTheRim(t *testing.T) {
	g := from(t, "w0Q@0.8,4 w1K@7,1 b0K@0.8,7 b1R@0.8,6.25 b2R@1.55,6.3 b3R@0.8,5.5 b4R@1.55,5.55 life=100,4")
	if g.Exposed(engine.Black) {
		t.Fatal("there is a straight lane")
	}
	if action := choose(g, 8, 1); play(t, g, action).Outcome() != engine.Win(engine.White, KingFell) {
		t.Errorf("it plays %s", action)
	}
}

func TestTheComputerTakesAWeakKingOutOfTheLineOfFire(t *testing.T) {
	// Black's pawns are too far apart to be felled together. Only the nook at a1 is safe from them.
	g := from(t, "w0K@5.5,3.5 w1R@0.4,1.3 w2R@1.15,1.2 w3R@1.3,0.4 b0K@0.5,7.5 b1P@7.5,7.5 b2P@4,7.5 life=5,100")
	for level := engine.Level(6); level <= engine.MaxLevel; level++ {
		if action := choose(g, level, 1); play(t, g, action).Exposed(engine.White) {
			t.Errorf("level %d plays %s", level, action)
		}
	}
}

func TestLowLevelsAimLessExactly(t *testing.T) {
	g := stand("Pa1 Kh1 kg8")
	g.life[engine.Black] = 1
	wins := map[engine.Level]int{}
	for _, level := range []engine.Level{1, 3, 6} {
		for seed := range uint64(30) {
			if play(t, g, choose(g, level, seed)).Outcome().Over() {
				wins[level]++
			}
		}
	}
	if wins[1] == 0 || wins[1] >= wins[3] || wins[3] >= wins[6] {
		t.Errorf("of 30 long shots they make %v", wins)
	}
}

func TestAHigherLevelBeatsALowerOne(t *testing.T) {
	for _, pair := range [][2]engine.Level{{1, 0}, {4, 1}} {
		const games = 12
		wins := 0
		for seed := range uint64(games) {
			strong := engine.Side(seed % 2)
			if selfPlay(t, [2]player{computer(pair[strong]), computer(pair[strong.Other()])}, seed).Winner == strong {
				wins++
			}
		}
		if wins < games*3/4 {
			t.Errorf("level %d wins %d of %d against level %d", pair[0], wins, games, pair[1])
		}
	}
}

func TestTheComputerDoesNotPeekAtAHiddenArmy(t *testing.T) {
	answers := func(setup string) map[string]bool {
		seen := map[string]bool{}
		for _, f := range Formations(engine.White) {
			seen[choose(play(t, start(t, engine.Setup{Options: engine.Options{"setup": setup}}), string(f.Action())),
				4, 1)] = true
		}
		return seen
	}
	if hidden, open := answers("hidden"), answers("open"); len(hidden) != 1 || len(open) == 1 {
		t.Errorf("it has %d answers to hidden armies and %d to open ones", len(hidden), len(open))
	}
}

func TestAStoppedComputerStillGivesALegalAction(t *testing.T) {
	open := play(t, start(t, engine.Setup{Options: engine.Options{"setup": "open"}}), whiteClassic)
	for _, g := range []*Game{open, classic(t)} {
		polls := 0
		play(t, g, string(g.Choose(engine.Brief{
			Side: g.turn.Side(), Level: engine.MaxLevel, Stop: func() bool { polls++; return true },
		})))
		if polls == 0 || polls > 5 {
			t.Errorf("it asked %d times", polls)
		}
	}
}
