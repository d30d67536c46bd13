package ladders

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rookery/engine"
	"rookery/engine/chess"
)

func anySetup(t *rapid.T) engine.Setup {
	setup := engine.Setup{Options: engine.Options{}, Seed: engine.Seed{7: rapid.Byte().Draw(t, "seed")}}
	for _, option := range [][]string{
		{"ammo", "3", "1", "2", "4", "5"}, {"guns", "100", "75", "50", "25", "0"}, {"king-lives", "3", "1", "2", "4", "5"},
		{"lives", "on", "off"}, {"tanks", "on", "off"}, {"airstrikes", "on", "off"}, {"mystery", "off", "on"},
	} {
		setup.Options[option[0]] = rapid.SampledFrom(option[1:]).Draw(t, option[0])
	}
	return setup
}

// adventurous picks at random, but favours ladders, pickups and weapons, or most games would never see them.
func adventurous(g *Game, random *rand.Rand) Play {
	plays := g.Plays()
	for range 6 {
		a := plays[random.IntN(len(plays))]
		if a.Kind != Move && a.Kind != Summon || a.Exit != NoSquare ||
			g.At(a.To).Pickup != NoPickup || g.At(a.To).Goal != engine.Nobody {
			return a
		}
	}
	return plays[random.IntN(len(plays))]
}

// wander plays a lane for a while, and shows each state to the visitor.
func wander(t rapid.TB, g *Game, seed uint64, plies int, visit func(*Game)) (*Game, []engine.Action) {
	random := rand.New(rand.NewPCG(seed, 0))
	var actions []engine.Action
	for ; len(actions) < plies && !g.outcome.Over(); visit(g) {
		var action engine.Action
		if g.Turn() != engine.TurnChance {
			action = adventurous(g, random).Action()
		}
		g, actions = advance(t, g, action), append(actions, action)
	}
	return g, actions
}

// advance takes an empty action for a chance turn.
func advance(t rapid.TB, g *Game, action engine.Action) *Game {
	step, err := g.Resolve(engine.Seed(engine.StateHash(g)))
	if action != "" {
		step, err = g.Apply(g.Mover(), action)
	}
	if err != nil {
		t.Fatal(err)
	}
	return step.Next.(*Game)
}

func anyLane(t *rapid.T) (start func() *Game) {
	rules, setup, lane := rapid.SampledFrom(modes).Draw(t, "mode").Rules(), anySetup(t), rapid.IntRange(0, 4).Draw(t, "lane")
	return func() *Game {
		lanes, err := rules.Start(setup)
		if err != nil {
			t.Fatal(err)
		}
		return lanes[lane%len(lanes)].(*Game)
	}
}

func TestRandomPlayInAnyModeWithAnyOptionsReplaysToTheSameHash(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		start := anyLane(t)
		end, actions := wander(t, start(), rapid.Uint64().Draw(t, "play"), 600, func(g *Game) {
			if p := &g.position; p.won == "" && p.inCheck(p.turn.Other()) {
				t.Fatalf("the side that has acted is in check: %s", g.Position())
			}
		})
		g := start()
		for _, action := range actions {
			g = advance(t, g, action)
		}
		if engine.StateHash(g) != engine.StateHash(end) || g.outcome != end.outcome {
			t.Fatalf("the replay ends in %s, not %s", g.Position(), end.Position())
		}
	})
}

// The generator tries only the actions that might expose the king, and the search asks only for a first one.
func TestTheShortCutsAgreeWithTryingEveryAction(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		wander(t, anyLane(t)(), rapid.Uint64().Draw(t, "play"), 150, func(g *Game) {
			p := &g.position
			if p.won != "" {
				return
			}
			var all []Play
			for f := range Floors {
				if p.unlocked[f] {
					all = p.addWeapons(p.addMoves(all, f, everywhere), f)
				}
			}
			want := slices.DeleteFunc(p.addSummons(p.addCastling(all)), func(a Play) bool { return !p.isSafe(a) })
			if !slices.Equal(p.legal(nil), want) || p.canAct(new([]Play)) != (len(want) > 0) {
				t.Fatalf("%s has %v", g.Position(), want)
			}
		})
	})
}

func TestEveryPositionReadsBackAsTheSameState(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		wander(t, anyLane(t)(), rapid.Uint64().Draw(t, "play"), 200, func(g *Game) {
			if g.outcome.Over() {
				return
			}
			p, err := readPosition(g.Position(), g.Mode().Rules(), g.Ground(), options{})
			if err != nil || p.state != g.position.state || p.plies != g.position.plies || p.quiet != g.position.quiet {
				t.Fatalf("%s: %v", g.Position(), err)
			}
		})
	})
}

func TestAnyActionIsEitherLegalOrRefusedWithAReasonAndNoChange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, _ := wander(t, anyLane(t)(), rapid.Uint64().Draw(t, "play"),
			rapid.IntRange(0, 120).Draw(t, "plies"), func(*Game) {})
		if g.Turn().Side() == engine.Nobody {
			return
		}
		hash := engine.StateHash(g)
		legal := g.Legal(g.Mover())
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "tries"), 0))
		for range 300 {
			a := g.plays[random.IntN(len(g.plays))]
			switch elsewhere := min(a.From, a.To,
				g.Ground().At(0)).Floor().At(chess.Square(random.IntN(64))); random.IntN(5) {
			case 0:
				a.Kind = Kind(random.IntN(int(CallTanks) + 1))
			case 1:
				a.To = elsewhere
			case 2:
				a.From = elsewhere
			case 3:
				a.Exit = Square(random.IntN(int(NoSquare)))
			default:
				a.Role = chess.Role(random.IntN(int(chess.King) + 1))
			}
			_, err := g.Apply(g.Mover(), a.Action())
			if (err == nil) != slices.Contains(legal, a.Action()) || engine.StateHash(g) != hash {
				t.Fatalf("%s in %s: %v", a.Action(), g.Position(), err)
			}
			// Check is the last reason that is tried, so it must not be given for want of a better one.
			if err != nil && strings.Contains(err.Error(), "king in check") && g.Checked() == NoSquare && a.Kind == Summon {
				t.Fatalf("%s in %s: %v", a.Action(), g.Position(), err)
			}
		}
	})
}

func TestWithEveryPickupOffAClassicBoardIsStandardChess(t *testing.T) {
	endings := map[engine.Reason]int{}
	for seed := range uint64(150) {
		lanes, _ := Classic.Rules().Start(engine.Setup{
			Options: engine.Options{"guns": "0", "lives": "off", "tanks": "off", "airstrikes": "off"},
			Seed:    engine.Seed{7: byte(seed)},
		})
		standards, _ := chess.Rules{Variant: chess.Standard}.Start(engine.Setup{})
		g, standard, random := lanes[seed%5].(*Game), standards[0], rand.New(rand.NewPCG(seed, 1))
		asUCI := func(a Play) engine.Action {
			return engine.Action(a.From.Flat().String() + a.To.Flat().String() +
				strings.ToLower(strings.TrimSpace(string(a.Role.Letter()))))
		}
		for side := engine.White; ; side = side.Other() {
			var moves []engine.Action
			for _, a := range g.Plays() {
				moves = append(moves, asUCI(a))
			}
			slices.Sort(moves)
			if !slices.Equal(moves, slices.Sorted(slices.Values(standard.Legal(side)))) ||
				g.Outcome() != standard.Outcome() || !slices.Equal(g.Claims(), standard.Claims()) ||
				random.IntN(40) == 0 && g.OutOfTime(side) != standard.OutOfTime(side) {
				t.Fatalf("%s has %v and %v", g.Position(), moves, g.Outcome())
			}
			if g.outcome.Over() {
				endings[g.outcome.Reason]++
				break
			}
			a := g.plays[random.IntN(len(g.plays))]
			step, err := standard.Apply(side, asUCI(a))
			if err != nil {
				t.Fatal(err)
			}
			g, standard = advance(t, g, a.Action()), step.Next
		}
	}
	for _, reason := range []engine.Reason{
		engine.Checkmate, engine.Stalemate, engine.DeadPosition, engine.SeventyFiveMoves,
	} {
		if endings[reason] == 0 {
			t.Errorf("no game ended by %s: %v", reason, endings)
		}
	}
}

var everyOpening = flag.Bool("openings", false,
	"prove each layout's opening at every gun density, with and without lives and mystery")

// make test-deep runs this. It takes minutes.
func TestNoOptionsLetASideForceAnEarlyWin(t *testing.T) {
	if !*everyOpening {
		t.Skip("-openings is not given")
	}
	for _, mode := range modes {
		for _, guns := range densities {
			t.Run(fmt.Sprint(mode, guns), func(t *testing.T) {
				t.Parallel()
				// The attacker chooses each mystery laser's type, which covers the types that a layout has.
				o := usualOptions(mode)
				o.guns, o.kingLives, o.mystery = guns, 1, true
				for number := 1; number <= Layouts; number++ {
					for _, o.lives = range []bool{true, false} {
						if err := mode.Rules().layout(number).checkOpeningWith(o); err != nil {
							t.Errorf("layout %d, lives %v: %v", number, o.lives, err)
						}
					}
				}
			})
		}
	}
}
