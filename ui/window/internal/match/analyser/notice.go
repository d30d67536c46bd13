package analyser

import (
	"cmp"
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/boardwords"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/review"
	"rookery/ui/internal/study"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/match/notation"
	"rookery/ui/window/internal/notice"
)

func written(action *lockstep.Ply) string { return boardwords.Written(action).String() }

// name is a move as running text has it, or what stands for the start.
func name(n *study.Node) string {
	if n.Parent() == nil {
		return words.Say("The start")
	}
	return notation.Number(n.Move, true) + written(n.Move.Action()) + notation.Mark(n).Sign
}

// Notice implements match.Source.
func (b *Board) Notice() notice.Notice {
	if n := b.under.Notice(); n.Urgent {
		return n
	}
	if b.sketch.pen.Visible() {
		return b.sketch.notice()
	}
	n := notice.Notice{Title: b.headline(), Detail: b.detail(), Routine: true, Actions: b.actions()}
	n.Stressed = len(b.node().Notes().Comment.Text()) > 0
	return n
}

func (b *Board) headline() string {
	n := b.node()
	facts := []string{describe.OnBoard(b.Screen.Game, b.Screen.Lane, name(n))}
	// The review's own score goes with its mark.
	score, known := study.Score(n)
	if !known {
		score, known = b.adviser.score()
	}
	if known && !n.Move.Ply.Step.Next.Outcome().Over() {
		facts = append(facts, review.ScoreWords(score))
	}
	switch spent := n.Move.Spent; {
	case spent >= time.Minute:
		facts = append(facts, describe.Countdown(spent))
	case spent > 0:
		facts = append(facts, words.Say("%.1f s", spent.Seconds()))
	}
	if b.file.Timed && n.Move.Played && n.Parent() != nil && !b.Screen.Frame.Strips[0].Box.Visible() {
		facts = append(facts, words.Say("%s left", describe.Clock(n.Move.Clocks[n.Move.Action().Side])))
	}
	return describe.List(facts...)
}

func (b *Board) detail() string {
	n, s := b.node(), b.report.summary()
	var fault, ending string
	if v := n.Move.Verdict; v != nil {
		fault = v.FaultWords(written)
	}
	outcome := n.Move.Ply.Step.Next.Outcome()
	if n.Move.Played && n == b.file.End(b.Screen.Lane) && len(b.places) == 1 {
		outcome = cmp.Or(outcome, b.Screen.View.Result.Outcome)
	}
	if outcome.Over() {
		ending = words.Say("%s.", describe.Outcome(outcome))
	}
	switch text := boardwords.Sentences(notation.Prose(n.Notes().Lead), notation.Prose(n.Notes().Comment), fault, ending); {
	case text != "" || n.Parent() != nil:
		return text
	case b.judge.working():
		return b.report.stateWords()
	case s.all > 0 && s.judged == s.all:
		return s.tally.Words(engine.White) + "\n" + s.tally.Words(engine.Black)
	case engine.SetupTime(n.Move.Ply.Step.Next) > 0:
		return ""
	}
	return words.Say("Play a move for either side.")
}

func (b *Board) actions() []notice.Action {
	n, inGame, s := b.node(), b.place().lastInGame(), b.report.summary()
	edit := notice.Plain(words.Say("Edit"), b.openEditor)
	edit.Spare = true
	switch {
	case n != inGame && b.file.HasGame():
		return []notice.Action{notice.Plain(words.Say("Back to the game"), func() { b.goTo(inGame) }), edit}
	case n != inGame:
		return []notice.Action{notice.Plain(words.Say("Back to the main line"), func() { b.goTo(inGame) }), edit}
	case s.judged == 0 && !b.judge.working():
		review := notice.Plain(words.Say("Review"), b.judge.begin).OnlyIf(b.report.due())
		review.Spare = true
		return []notice.Action{review, edit}
	}
	fault := s.nextFault(n)
	return []notice.Action{
		notice.Plain(words.Say("Next mistake"), func() { b.goTo(fault) }).OnlyIf(fault != nil),
		notice.Plain(words.Say("Better"), func() {
			b.edited(cmp.Or(b.file.Better(n), n))
		}).OnlyIf(n.Move.Fault() != review.Sound),
		edit,
	}
}
