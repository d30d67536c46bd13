package flick

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"rookery/engine"
)

// passes are ever closer looks at a board, with a steady hand.
var passes = []skill{
	{tries: 160, finalists: 5, answers: 50},
	{tries: 640, finalists: 10, answers: 120},
	{tries: 2500, finalists: 20, answers: 280},
	{tries: 8000, finalists: 32, answers: 900},
}

// nodesPerShot is how many positions of chess take as long as one simulated shot.
const nodesPerShot = 25

func (s skill) nodes() int64 { return int64(s.tries+3*s.finalists*s.answers) * nodesPerShot }

// An Analyst gives the best shots and king moves. No board comes twice, so it has nothing to remember.
// Each line is one action, judged after the best answer to it, and its depth counts the passes.
type Analyst struct{}

// Colleague implements engine.Analyst.
func (a Analyst) Colleague() engine.Analyst { return a }

// Analyse implements engine.Analyst.
func (Analyst) Analyse(state engine.Game, q engine.Question) (thoughts []engine.Thought) {
	g, lines := state.(*Game), max(q.Lines, 1)
	var nodes int64
	var cut bool
	t := searcher{side: g.turn.Side(), random: rand.New(rand.NewPCG(0, 0)), stop: func() bool {
		cut = cut || q.Stop != nil && q.Stop(nodes)
		return cut
	}}
	var options []option
	for i, pass := range passes {
		if i > 0 && (t.stopped() || q.Depth > 0 && i >= q.Depth || q.Nodes > 0 && pass.nodes() > q.Nodes) {
			break
		}
		t.skill = pass
		t.finalists = max(t.finalists, lines)
		candidates := g.readAll(q.Only)
		if len(candidates) == 0 {
			candidates = t.widen(g, options[:min(len(options), lines)])
		}
		options = t.weigh(g, candidates)
		if cut && i > 0 {
			break
		}
		nodes, thoughts = nodes+pass.nodes(), nil
		for _, o := range options[:min(len(options), lines)] {
			thoughts = append(thoughts, engine.Thought{
				Score: o.value.score(), Line: []engine.Action{o.parsedAction.Action()}, Depth: i + 1, Nodes: nodes,
			})
		}
		if q.Report != nil {
			q.Report(thoughts)
		}
	}
	return thoughts
}

// widen gives the earlier options, and then new ones.
func (t *searcher) widen(g *Game, earlier []option) []option {
	fresh := t.shortlist(g)
	for _, move := range t.shelters(g) {
		fresh = append(fresh, option{parsedAction: move})
	}
	return slices.Concat(earlier, slices.DeleteFunc(fresh, func(o option) bool {
		return slices.ContainsFunc(earlier, func(e option) bool { return e.parsedAction == o.parsedAction })
	}))
}

// weigh sorts some options by their value after the answer.
func (t *searcher) weigh(g *Game, options []option) []option {
	for i, o := range options {
		if i > 0 && t.stopped() {
			options = options[:i]
			break
		}
		options[i].value = t.answered(o.parsedAction.play(g).Next.(*Game))
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(b.value, a.value) })
	return options
}
