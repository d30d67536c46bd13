package bot

import (
	"flag"
	"fmt"
	"go/format"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"rookery/engine"
	"rookery/engine/internal/board"
)

var (
	tunePositions = flag.Int("tune.positions", 0, "fit the weights to so many positions of each variant's own games, and rewrite weights.go")
	tuneNodes     = flag.Int64("tune.nodes", 1500, "the search for each move of those games")
	tuneRounds    = flag.Int("tune.rounds", 1, "how often to play and fit")
	tuneSeed      = flag.Uint64("tune.seed", 1, "decides the games")
)

var fitted = []struct {
	name string
	*weights
}{
	{"antichess", &antichess}, {"atomic", &atomic}, {"crazyhouse", &crazyhouse}, {"hordeWhite", &hordeWhite},
	{"hordeBlack", &hordeBlack}, {"kingOfTheHill", &kingOfTheHill}, {"racingKings", &racingKings}, {"threeCheck", &threeCheck},
}

// A sample is a quiet position, as the counts of its weights, with White's chances in it.
type sample struct {
	terms  []term
	early  float64 // its phase, from 0 to 1
	chance float64
}

type term struct{ weight, count int16 }

// A fitting numbers the weights that its samples use.
type fitting struct {
	numbers map[*weight]int16
	weights []*weight
	samples []sample
}

func chanceOf(score float64) float64 { return 1 / (1 + math.Exp(-score*math.Ln10/400)) }

// add skips a position whose evaluation is not the plain sum.
func (f *fitting) add(p *board.Position, chance float64) {
	var uses [2][]use
	if sum := weigh(p, &[2]camp{{uses: &uses[0]}, {uses: &uses[1]}}); adjustForEnding(p, sum) != sum {
		return
	}
	counts := make([]int16, len(f.weights))
	for side, list := range uses {
		for _, u := range list {
			if _, known := f.numbers[u.weight]; !known {
				f.numbers[u.weight], f.weights, counts = int16(len(f.weights)), append(f.weights, u.weight), append(counts, 0)
			}
			counts[f.numbers[u.weight]] += int16(u.count * (1 - 2*side))
		}
	}
	s := sample{early: float64(phase(p)) / fullBoard, chance: chance}
	for number, count := range counts {
		if count != 0 {
			s.terms = append(s.terms, term{int16(number), count})
		}
	}
	f.samples = append(f.samples, s)
}

// play adds one game, from a random opening. A position's chances are the searches' later opinions, and at last the result,
// each counting less than the one before.
func (f *fitting) play(v board.Variant, random *rand.Rand) {
	const longest, foresight, hopeless = 300, 0.93, 1500
	p, _ := board.ParseFEN(v, v.StartFEN())
	var past []*board.Position
	var opinions []float64
	var quiet []bool
	result := 0.5
	for opening := 3 + random.IntN(6); len(past) < longest && p.QuietPlies() < 60; {
		if ending := p.Outcome(); ending.Over() {
			result = chanceOf(float64(engine.Final(ending, engine.White)))
			break
		}
		var score engine.Score
		brief := engine.Brief{Level: engine.MaxLevel, Seed: random.Uint64(), Nodes: *tuneNodes, Report: func(t engine.Thought) { score = t.Score }}
		if len(past) < opening {
			brief.Level = 0
		}
		m, _ := p.ParseMove(string(Choose(&p, past[max(0, len(past)-20):], brief)), p.Moves())
		score *= 1 - 2*engine.Score(p.Turn())
		if max(score, -score) > hopeless {
			result = chanceOf(float64(score))
			break
		}
		opinions, quiet = append(opinions, chanceOf(float64(score))), append(quiet, brief.Level > 0 && !threatened(&p) && gain(&p, m) == 0)
		if past = append(past, new(p)); len(past) > 8 && past[len(past)-5].Repeats(&p) {
			break
		}
		p.PlayUnchecked(m)
	}
	for i, position := range slices.Backward(past) {
		result = foresight*result + (1-foresight)*opinions[i]
		if quiet[i] {
			f.add(position, result)
		}
	}
}

// fit descends the cross-entropy by Adam. A pull towards the old weights keeps those of rare terms sane.
func (f *fitting) fit(random *rand.Rand) (before, after float64) {
	const batch = 2048
	steps, pull := max(1500, len(f.samples)/50), 9/float64(len(f.samples))
	var old []float64
	for _, w := range f.weights {
		old = append(old, float64(w.early), float64(w.late))
	}
	now, mean, spread, slope := slices.Clone(old), make([]float64, len(old)), make([]float64, len(old)), make([]float64, len(old))
	miss := func(s *sample) float64 {
		var early, late float64
		for _, t := range s.terms {
			early, late = early+now[2*t.weight]*float64(t.count), late+now[2*t.weight+1]*float64(t.count)
		}
		return chanceOf(early*s.early+late*(1-s.early)) - s.chance
	}
	meanError := func() (sum float64) {
		for i := range f.samples {
			sum += math.Pow(miss(&f.samples[i]), 2)
		}
		return math.Sqrt(sum / float64(len(f.samples)))
	}
	before = meanError()
	for step := range steps {
		clear(slope)
		for range batch {
			s := &f.samples[random.IntN(len(f.samples))]
			off := miss(s) / batch
			for _, t := range s.terms {
				slope[2*t.weight] += off * s.early * float64(t.count)
				slope[2*t.weight+1] += off * (1 - s.early) * float64(t.count)
			}
		}
		for i, g := range slope {
			g += pull * (now[i] - old[i]) / 50
			mean[i], spread[i] = 0.9*mean[i]+0.1*g, 0.99*spread[i]+0.01*g*g
			now[i] -= (1 - float64(step)/float64(steps)) * mean[i] / (math.Sqrt(spread[i]) + 1e-9)
		}
	}
	for i, w := range f.weights {
		*w = weight{int32(math.Round(now[2*i])), int32(math.Round(now[2*i+1]))}
	}
	return before, meanError()
}

// literal writes a value without its types, and without the zeros at the end of an array.
func literal(v reflect.Value) string {
	var parts []string
	switch {
	case v.Type() == reflect.TypeFor[weight]() && !v.IsZero():
		return fmt.Sprintf("{%d, %d}", v.Field(0).Int(), v.Field(1).Int())
	case v.IsZero():
	case v.Kind() == reflect.Array:
		for i := range v.Len() {
			parts = append(parts, literal(v.Index(i)))
		}
		for parts[len(parts)-1] == "{}" {
			parts = parts[:len(parts)-1]
		}
	default:
		for field, value := range v.Fields() {
			if !value.IsZero() {
				parts = append(parts, fmt.Sprintf("\n%s: %s%s", field.Name, strings.ReplaceAll(field.Type.String(), "bot.", ""), literal(value)))
			}
		}
		parts = append(parts, "\n")
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func (w *weight) grow(by weight, count int) {
	w.early, w.late = w.early+by.early*int32(count), w.late+by.late*int32(count)
}

func (w *weights) fold() {
	for role := board.Pawn; role <= board.King; role++ {
		for s := range board.Square(64) {
			w.Square[role][s].grow(w.File[role][inward(s)], 1)
			w.Square[role][s].grow(w.Rank[role][s.Rank()], 1)
		}
		for room := range w.Room[role] {
			w.Room[role][room].grow(w.Cramped[role], max(0, 4-room))
		}
		w.File[role], w.Rank[role], w.Cramped[role] = [4]weight{}, [8]weight{}, weight{}
	}
}

func saveWeights(t *testing.T) {
	t.Helper()
	text := "// Code generated by make tune. DO NOT EDIT.\n\npackage bot\n"
	for _, f := range fitted {
		f.fold()
		text += fmt.Sprintf("\nvar %s = weights%s\n", f.name, literal(reflect.ValueOf(*f.weights)))
	}
	source, err := format.Source([]byte(text))
	if err == nil {
		err = os.WriteFile("weights.go", source, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// make tune runs this.
func TestTune(t *testing.T) {
	if *tunePositions == 0 || !recording {
		t.Skip("it needs -tune.positions and the build tag tune")
	}
	t.Cleanup(func() { saveWeights(t) })
	for v := board.Standard; v <= board.ThreeCheck; v++ {
		if board.Orthodox(v) {
			continue
		}
		t.Run(v.String(), func(t *testing.T) {
			t.Parallel()
			random, f := rand.New(rand.NewPCG(*tuneSeed, uint64(v))), fitting{numbers: map[*weight]int16{}}
			for range *tuneRounds {
				// The last round's games are nearly as good as new ones.
				f.samples = f.samples[max(0, len(f.samples)-*tunePositions):]
				for wanted := len(f.samples) + *tunePositions; len(f.samples) < wanted; {
					f.play(v, random)
				}
				before, after := f.fit(random)
				t.Logf("the error falls from %.4f to %.4f", before, after)
				if after > before {
					t.Error("the fit is worse")
				}
			}
		})
	}
}
