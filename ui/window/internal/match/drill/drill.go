// Package drill is the match screen's source for Learn from your mistakes. It builds no widget but a pop-up, and knows
// no other screen.
package drill

import (
	"image/color"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/boardwords"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/mistakes"
	"rookery/ui/internal/sandbox"
	"rookery/ui/internal/study"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/match/field"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/sound"
)

// Ways lead on from a round.
type Ways struct {
	Save func() // stores the study
	Done func()
	More func() // finds another game's mistakes; may be nil
}

// A stage is how far the player has come with a puzzle.
type stage uint8

const (
	asked stage = iota
	checking
	missed
	solved
	shown
	over // the round is
)

// A drill lies over a screen's own source, which goes on underneath.
type drill struct {
	match.Still
	under match.Source
	round *mistakes.Round
	ways  Ways

	mistake *study.Node
	tip     *lockstep.Ply
	stage   stage
}

// Begin sets a round, which must not be empty, on the screen of its game.
func Begin(m *match.Screen, round *mistakes.Round, ways Ways) {
	d := &drill{Still: match.Still{Screen: m}, under: m.Source, round: round, ways: ways}
	m.Source, m.Frame.Arrows.Strokes = d, d.strokes
	d.ask()
}

func (d *drill) ask() {
	m := d.Screen
	d.mistake = d.round.Current()
	if m.Bottom() != d.side() {
		m.Flip()
	}
	field.Halt(m.Field)
	m.Field.Cancel()
	m.Banner.Clear()
	d.show(d.mistake.Parent().Move.Ply, asked)
	field.Reveal(m.Field, d.mistake.Move.Lane, sandbox.ActionOf(mistakes.Solution(d.mistake)).Action)
}

func (d *drill) side() engine.Side { return d.mistake.Move.Action().Side }

func (d *drill) show(tip *lockstep.Ply, s stage) {
	d.tip, d.stage = tip, s
	d.Screen.Follow()
	d.Screen.Show()
}

// strokes point out what was played.
func (d *drill) strokes() []look.Stroke {
	m := d.Screen
	if d.stage != asked || m.Shown != d.tip {
		return nil
	}
	if from, to, inSight := m.Field.WayOf(d.mistake.Move.Action()); inSight {
		return []look.Stroke{{From: from, To: to, Colour: color.NRGBA{0xe0, 0x20, 0x18, 0x70}}}
	}
	return nil
}

func (d *drill) Close(putAside bool) { d.under.Close(putAside) }

func (d *drill) Title() string {
	return describe.List(words.Say("Learn from your mistakes"), d.under.Title())
}

func (d *drill) Seat() field.Seat {
	seat := d.under.Seat()
	seat.Study, seat.Shared, seat.Draft, seat.Humans = true, false, nil, [2]bool{}
	seat.Humans[d.side()] = true
	return seat
}

func (d *drill) Tip() *lockstep.Ply {
	if d.Screen.Lane == d.mistake.Move.Lane {
		return d.tip
	}
	return d.Still.Tip()
}

func (d *drill) Mover(lane lockstep.Lane) engine.Side {
	if m := d.Screen; d.stage == asked && lane == d.mistake.Move.Lane && lane == m.Lane && m.Following() {
		return d.side()
	}
	return engine.Nobody
}

func (d *drill) Act(_ lockstep.Lane, _ *lockstep.Ply, action engine.Action) {
	m := d.Screen
	tried, err := sandbox.Branch(d.tip, action)
	if err != nil {
		m.Refuse(err)
		return
	}
	m.Field.Acted(sandbox.ActionOf(tried))
	d.show(tried, checking)
	check := mistakes.Check(m.Game, d.mistake, tried)
	m.Thread.Background(func() func() {
		right, err := check(m.Thread.Context())
		return func() {
			if m.Source == d && d.tip == tried && err == nil {
				d.judged(right)
			}
		}
	})
}

func (d *drill) judged(right bool) {
	if right {
		d.round.Solve()
		d.Screen.Sound.Play(sound.Notice)
		d.show(d.tip, solved)
	} else {
		d.round.Miss()
		d.show(d.tip, missed)
	}
	d.ways.Save()
}

func (d *drill) reveal() {
	d.ask()
	d.round.Miss()
	d.ways.Save()
	solution := mistakes.Solution(d.mistake)
	d.Screen.Field.Acted(sandbox.ActionOf(solution))
	d.show(solution, shown)
}

func (d *drill) next(skip bool) {
	d.round.Next(skip)
	if d.round.Current() == nil {
		d.show(d.tip, over)
	} else {
		d.ask()
	}
}

func (d *drill) end() {
	m := d.Screen
	field.Halt(m.Field)
	m.Field.Cancel()
	m.Source, m.Frame.Arrows.Strokes = d.under, nil
	d.ways.Done()
}

func written(action *lockstep.Ply) string { return boardwords.Written(action).String() }

func (d *drill) Notice() notice.Notice {
	if n := d.under.Notice(); n.Urgent {
		return n
	}
	done, solution := notice.Plain(words.Say("Done"), d.end), notice.Plain(words.Say("Solution"), d.reveal)
	next := notice.Primary(words.Say("Next"), func() { d.next(false) })
	n, best := notice.Notice{Stressed: true, Task: true, Detail: d.task()}, sandbox.ActionOf(mistakes.Solution(d.mistake))
	switch d.stage {
	case asked, checking:
		n.Title, n.Routine = words.Count(d.round.Left(), "%d mistake left", "%d mistakes left"), true
		if d.stage == checking {
			n.Title = words.Say("Checking…")
		} else if d.round.Again() {
			n.Title = describe.List(n.Title, words.Say("you missed this one before"))
		}
		skip := notice.Plain(words.Say("Skip"), func() { d.next(true) })
		n.Actions = []notice.Action{solution.OnlyIf(d.stage == asked), skip.OnlyIf(d.stage == asked), done}
	case missed:
		n.Title = words.Say("That is not it")
		n.Actions = []notice.Action{solution, notice.Primary(words.Say("Try again"), d.ask), done}
	case solved:
		n.Title, n.Detail = words.Say("Well done"), words.Say("%s is the computer's choice too.", written(best))
		if tried := sandbox.ActionOf(d.tip); tried.Action != best.Action {
			n.Detail = words.Say("%s is sound. The computer chose %s.", written(tried), written(best))
		}
		n.Actions = []notice.Action{next, done}
	case shown:
		n.Title, n.Detail, n.Actions = words.Say("Solution"), d.mistake.Move.Verdict.FaultWords(written),
			[]notice.Action{next, done}
	case over:
		n.Title, n.Actions = words.Say("That is all from this game"), []notice.Action{done}
		n.Detail = words.Say("Solved at the first try: %d of %d.", d.round.Clean, d.round.Total)
		if d.ways.More != nil {
			n.Actions = []notice.Action{notice.Primary(words.Say("Next game"), d.ways.More), done}
		}
	}
	return n
}

func (d *drill) task() string {
	played := written(d.mistake.Move.Action()) + d.mistake.Move.Fault().Mark()
	return words.Say("%s was played here. Find a better move for %s.", played, d.side().Name())
}
