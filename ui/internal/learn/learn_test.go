package learn

import (
	"slices"
	"strings"
	"testing"

	"rookery/engine"
	"rookery/engine/flick"
	"rookery/engine/games"
	"rookery/engine/ladders"
	"rookery/lockstep"
)

func begin(t *testing.T, game games.Entry, l Lesson) *Attempt {
	t.Helper()
	a, err := l.Begin(game)
	if err != nil || a.Side == engine.Nobody {
		t.Fatal("nobody can begin:", err)
	}
	return a
}

func fork(a *Attempt) *Attempt {
	other := *a
	other.Lanes = slices.Clone(a.Lanes)
	return &other
}

// explore plays the hint and every listed action, and follows each that is taken as right to the lesson's end.
func explore(t *testing.T, a *Attempt) (wrong int) {
	t.Helper()
	if a.Stage == Solved {
		return 0
	}
	try := func(lane lockstep.Lane, action engine.Action) Stage {
		next := fork(a)
		if err := next.Play(lane, action); err != nil {
			t.Fatalf("%s: %q: %v", a.Task(), action, err)
		}
		stage := next.Stage
		next.Retry()
		if stage == Missed && (next.Stage != Asked || !slices.Equal(next.Lanes, a.Lanes)) {
			t.Fatalf("%s: %s is not taken back", a.Task(), action)
		}
		if err := next.Reply(); err != nil {
			t.Fatalf("%s: after %s: %v", a.Task(), action, err)
		} else if stage != Missed {
			wrong += explore(t, next)
		}
		return stage
	}
	if try(a.Hint()) == Missed {
		t.Fatalf("%s: the hint is wrong", a.Task())
	}
	if a.Army != "" {
		lane, untouched, _ := a.Read(a.Army) // an empty action fails the test
		if try(lane, untouched) == Missed {
			wrong++
		}
	}
	for lane, ply := range a.Lanes {
		for _, action := range ply.Step.Next.Legal(a.Side) {
			if try(lockstep.Lane(lane), action) == Missed {
				wrong++
			}
		}
	}
	return wrong
}

func TestEveryLessonOfEveryGamePlaysThroughTheRules(t *testing.T) {
	for _, game := range games.All() {
		lessons := Lessons(game.Name)
		if len(lessons) < 2 || len(lessons) > 6 {
			t.Errorf("%s has %d lessons", game.Name, len(lessons))
		}
		for _, l := range lessons {
			t.Run(game.Name+"/"+l.Title, func(t *testing.T) {
				a := begin(t, game, l)
				if forced := len(a.Lanes[0].Step.Next.Legal(a.Side)) == 1; explore(t, a) == 0 && !forced {
					t.Error("no action is wrong")
				}
				for a.Stage != Solved {
					if goal, before := a.task().goal, a.done; a.Play(a.Hint()) != nil ||
						goal != nil && !goal(a.Lanes[0].Step) || a.Reply() != nil || a.done == before {
						t.Fatalf("%s: the hint does not reach the goal", a.Task())
					}
				}
				if a.done != len(l.tasks) {
					t.Errorf("it ends after %d of its tasks", a.done)
				}
				if got, want := a.Outcome(), endings[l.Title]; got != want {
					t.Errorf("it ends with %v, not %v", got, want)
				}
			})
		}
	}
}

// endings holds what the lessons' words promise.
var endings = map[string]engine.Outcome{
	"Checkmate": engine.Win(engine.White, engine.Checkmate), "Castle and mate": engine.Win(engine.White, engine.Checkmate),
	"Give it all away":     engine.Win(engine.White, engine.NoPieces),
	"Blow up the king":     engine.Win(engine.White, engine.Explosion),
	"Mate out of thin air": engine.Win(engine.White, engine.Checkmate),
	"The horde mates":      engine.Win(engine.White, engine.Checkmate),
	"Get behind them":      engine.Win(engine.Black, engine.HordeTaken),
	"Climb the hill":       engine.Win(engine.White, engine.HillReached),
	"Win the race":         engine.Win(engine.White, engine.RaceWon), "Black's last chance": engine.Draw(engine.RaceTied),
	"The third check":    engine.Win(engine.White, engine.ThirdCheck),
	"Checks beat pieces": engine.Win(engine.White, engine.ThirdCheck),
	"The last blow":      engine.Win(engine.White, flick.KingFell),
	"The kings' duel":    engine.Win(engine.White, flick.KingFell),
	"Reach the gate":     engine.Win(engine.White, ladders.GateReached),
	"Loot and kill":      engine.Win(engine.White, ladders.KingKilled),
	"Hold the keep":      engine.Win(engine.White, ladders.KeepHeld),
	"Steal the flag":     engine.Win(engine.White, ladders.FlagCaptured),
	"Three boards win":   engine.Win(engine.White, ladders.ThreeBoards),
}

func TestEveryDiagramSetsUpAndHasItsPlaceInTheRules(t *testing.T) {
	for _, game := range games.All() {
		diagrams := Diagrams(game.Name)
		for _, l := range Lessons(game.Name) {
			diagrams = append(diagrams, l.Diagram)
		}
		for _, d := range diagrams {
			if _, err := d.SetUp(game); err != nil ||
				d.Section != "" && !strings.Contains(game.Text, "\n## "+d.Section+"\n") {
				t.Errorf("%s, under %q: %v", game.Name, d.Section, err)
			}
		}
	}
}

func TestAShotIsJudgedByWhatItDoes(t *testing.T) {
	game, _ := games.Find("flick")
	for typed, want := range map[string]Stage{"w1>92deg": Solved, "w1>0": Missed} {
		a := begin(t, game, Lessons(game.Name)[0])
		lane, action, err := a.Read(typed)
		if err != nil || a.Play(lane, action) != nil || a.Stage != want {
			t.Errorf("%s: stage %d, %v", typed, a.Stage, err)
		}
	}
}
