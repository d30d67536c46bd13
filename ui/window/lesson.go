package window

import (
	"fmt"
	"slices"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/app"
	"rookery/ui/internal/learn"
	"rookery/ui/internal/review"
	"rookery/ui/window/internal/sound"
)

// lessonPace leaves each action in sight before the next thing happens.
const lessonPace = 700 * time.Millisecond

// A lesson is the study in which the person is set tasks.
type lesson struct {
	*learn.Attempt
	match  *matchScreen
	course []learn.Lesson
	number int // from 0
}

// newBareScreen shows lanes that belong to no match.
func newBareScreen(s *shell, entry games.Entry, lanes []*lockstep.Ply, near engine.Side) *matchScreen {
	view := lockstep.View{Terms: lockstep.Terms{Conditions: lockstep.Conditions{Game: entry.Name}}, Lanes: laneViews(lanes)}
	view.Players[near].Name, view.Players[near.Other()].Name = "You", "Opponent"
	m := newMatchScreen(s, view, true)
	m.near, m.bare = near, true
	return m
}

func laneViews(plies []*lockstep.Ply) (lanes []lockstep.LaneView) {
	for _, ply := range plies {
		lanes = append(lanes, lockstep.LaneView{Ply: ply, Outcome: ply.Step.Next.Outcome(), Running: engine.Nobody})
	}
	return lanes
}

func (s *shell) startLesson(entry games.Entry, number int) {
	course := learn.Lessons(entry.Name)
	attempt, err := course[number].Begin(entry)
	s.report(err)
	if err != nil {
		return
	}
	l := &lesson{Attempt: attempt, match: newBareScreen(s, entry, attempt.Lanes, attempt.Side), course: course, number: number}
	l.match.study, l.match.back.OnTapped = l, l.leave
	s.showMatch(l.match)
	l.match.field.face(l.Hint())
}

func (l *lesson) leave() {
	s := l.match.shell
	s.leaveTo(playTab)
	s.showScreen(learnScreen(s, l.match.entry()))
}

func (l *lesson) title() string {
	return fmt.Sprintf("%s · lesson %d of %d", l.match.entry().Title, l.number+1, len(l.course))
}

func (l *lesson) tip() *lockstep.Ply { return l.Lanes[l.match.lane] }

func (l *lesson) mover(lane lockstep.Lane) engine.Side {
	if m := l.match; l.MayAct(lane) && (lane != m.lane || m.cursor == following) {
		return l.Side
	}
	return engine.Nobody
}

func (l *lesson) act(lane lockstep.Lane, action engine.Action) error {
	m := l.match
	if err := l.Play(lane, action); err != nil {
		return err
	}
	l.show()
	if l.Stage == learn.Answered {
		m.shell.after(m.ctx, lessonPace, l.reply)
	}
	return nil
}

func (l *lesson) reply() {
	m := l.match
	m.shell.report(l.Reply())
	l.show()
	replied := slices.Clone(l.Lanes)
	m.shell.after(m.ctx, lessonPace, func() {
		if slices.Equal(replied, l.Lanes) && l.Stage == learn.Asked {
			m.field.face(l.Hint())
		}
	})
}

// show catches the screen up with the attempt.
func (l *lesson) show() {
	m := l.match
	for lane, ply := range l.Lanes {
		if action := review.ActionOf(ply); action.Previous == m.view.Lanes[lane].Ply {
			m.field.acted(action)
		}
	}
	m.view.Lanes, m.cursor = laneViews(l.Lanes), following
	if l.Stage == learn.Solved {
		m.shell.sound(sound.Notice)
		m.shell.change(func(settings *app.Settings) { settings.Solve(m.entry().Name, l.Title) })
	}
	m.show()
}

func (l *lesson) retry() {
	l.Retry()
	l.match.field.tookBack()
	l.show()
	l.match.field.face(l.Hint())
}

func (l *lesson) hint() {
	m := l.match
	m.browse(len(m.line))
	lane, action := l.Hint()
	m.field.face(lane, action)
	m.field.suggest(action)
}

func (l *lesson) notice() notice {
	s, entry := l.match.shell, l.match.entry()
	again := plain("Again", func() { s.startLesson(entry, l.number) })
	onward := primary("Play a game", func() { s.tryGame(entry) })
	if l.number+1 < len(l.course) {
		onward = primary("Next lesson", func() { s.startLesson(entry, l.number+1) })
	}
	switch l.Stage {
	case learn.Solved:
		return notice{title: "Well done", detail: l.Point, stressed: true, actions: []action{onward, again}}
	case learn.Missed:
		return notice{title: "That is not it", detail: l.Task(), stressed: true, actions: []action{primary("Try again", l.retry)}}
	}
	return notice{title: l.Title, detail: l.Task(), stressed: true, routine: true, actions: []action{
		plain("Hint", l.hint).onlyIf(l.Stage == learn.Asked), plain("Skip", onward.do),
	}}
}
