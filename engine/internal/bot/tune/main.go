// Tune fits each variant's weights to its own games of self-play, and writes them for package bot.
// It needs the build tag tune.
package main

import (
	"errors"
	"flag"
	"fmt"
	"go/format"
	"log"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"

	"rookery/engine/internal/search"

	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/internal/bot"
)

type weight = bot.Weight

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
	uses, linear := bot.Uses(p)
	if !linear {
		return
	}
	counts := make([]int16, len(f.weights))
	for side, list := range uses {
		for _, u := range list {
			if _, known := f.numbers[u.Weight]; !known {
				f.numbers[u.Weight] = int16(len(f.weights))
				f.weights = append(f.weights, u.Weight)
				counts = append(counts, 0)
			}
			counts[f.numbers[u.Weight]] += int16(u.Count * (1 - 2*side))
		}
	}
	left, full := bot.Phase(p)
	s := sample{early: float64(left) / float64(full), chance: chance}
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
		brief := engine.Brief{
			Level: engine.MaxLevel, Seed: random.Uint64(), Nodes: *nodes, Report: func(t engine.Thought) { score = t.Score },
		}
		if len(past) < opening {
			brief.Level = 0
		}
		m, _ := p.ParseMove(string(search.Best(bot.RootOf(&p, past[max(0, len(past)-20):]), brief)), p.Moves())
		score *= 1 - 2*engine.Score(p.Turn())
		if max(score, -score) > hopeless {
			result = chanceOf(float64(score))
			break
		}
		opinions, quiet = append(opinions, chanceOf(float64(score))), append(quiet, brief.Level > 0 && bot.IsQuiet(&p, m))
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
		old = append(old, float64(w.Early), float64(w.Late))
	}
	now := slices.Clone(old)
	mean := make([]float64, len(old))
	spread := make([]float64, len(old))
	slope := make([]float64, len(old))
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
		*w = weight{Early: int32(math.Round(now[2*i])), Late: int32(math.Round(now[2*i+1]))}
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
				parts = append(parts, fmt.Sprintf("\n%s: %s%s", field.Name,
					strings.ReplaceAll(field.Type.String(), "bot.", ""), literal(value)))
			}
		}
		parts = append(parts, "\n")
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func grow(w *weight, by weight, count int) {
	w.Early, w.Late = w.Early+by.Early*int32(count), w.Late+by.Late*int32(count)
}

func fold(w *bot.Weights) {
	for role := board.Pawn; role <= board.King; role++ {
		for s := range board.Square(64) {
			grow(&w.Square[role][s], w.File[role][min(s.File(), 7-s.File())], 1)
			grow(&w.Square[role][s], w.Rank[role][s.Rank()], 1)
		}
		for room := range w.Room[role] {
			grow(&w.Room[role][room], w.Cramped[role], max(0, 4-room))
		}
		w.File[role], w.Rank[role], w.Cramped[role] = [4]weight{}, [8]weight{}, weight{}
	}
}

func save(path string) error {
	text, fitted := "// Code generated by make tune. DO NOT EDIT.\n\npackage bot\n", bot.Fitted()
	for _, name := range slices.Sorted(maps.Keys(fitted)) {
		fold(fitted[name])
		text += fmt.Sprintf("\nvar %s = weights%s\n", name, literal(reflect.ValueOf(*fitted[name])))
	}
	source, err := format.Source([]byte(text))
	if err != nil {
		return err
	}
	return os.WriteFile(path, source, 0o600)
}

var (
	positions = flag.Int("positions", 22_000, "how many positions of each variant's own games are added in a round")
	nodes     = flag.Int64("nodes", 700, "the search for each move of those games")
	rounds    = flag.Int("rounds", 2, "how often to play and fit")
	seed      = flag.Uint64("seed", 1, "decides the games")
	only      = flag.String("only", "", "the one variant to fit, if not all")
	out       = flag.String("out", "engine/internal/bot/weights.go", "the file to write")
)

func tune(v board.Variant) (err error) {
	random, f := rand.New(rand.NewPCG(*seed, uint64(v))), fitting{numbers: map[*weight]int16{}}
	for range *rounds {
		// The last round's games are nearly as good as new ones.
		f.samples = f.samples[max(0, len(f.samples)-*positions):]
		for wanted := len(f.samples) + *positions; len(f.samples) < wanted; {
			f.play(v, random)
		}
		before, after := f.fit(random)
		log.Printf("%v: the error falls from %.4f to %.4f", v, before, after)
		if after > before {
			err = fmt.Errorf("%v: the fit is worse", v)
		}
	}
	return err
}

func main() {
	flag.Parse()
	if !bot.Recording {
		log.Fatal("this needs the build tag tune")
	}
	var failures [board.ThreeCheck + 1]error
	var group sync.WaitGroup
	for v := board.Standard; v <= board.ThreeCheck; v++ {
		if !board.Orthodox(v) && (*only == "" || *only == v.String()) {
			group.Go(func() { failures[v] = tune(v) })
		}
	}
	group.Wait()
	if err := errors.Join(append(failures[:], save(*out))...); err != nil {
		log.Fatal(err)
	}
}
