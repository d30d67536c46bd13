// Package study has the match screen's sources for teaching a game: a lesson and a diagram.
// Nothing that is played in them is stored or sent. It builds no widget, and knows no other screen.
package study

import (
	"slices"
	"time"

	"rookery/ui/internal/formation"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/learn"
	"rookery/ui/internal/sandbox"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/match/analyser"
	"rookery/ui/window/internal/match/field"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/sound"
)

// lessonPace leaves each action in sight before the next thing happens.
const lessonPace = 700 * time.Millisecond

// position is the source of lanes that belong to no match.
type position struct{ match.Still }

func newPosition(env match.Env, game games.Entry, lanes []*lockstep.Ply, near engine.Side) position {
	view := lockstep.View{Terms: lockstep.Terms{Conditions: lockstep.Conditions{Game: game.Name}}, Lanes: laneViews(lanes)}
	view.Players[near].Name, view.Players[near.Other()].Name = words.Say("You"), words.Say("Opponent")
	p := position{match.Still{Screen: match.New(env, match.Subject{View: view, Near: near, Local: true})}}
	p.Screen.Source = p
	return p
}

func laneViews(plies []*lockstep.Ply) (lanes []lockstep.LaneView) {
	for _, ply := range plies {
		lanes = append(lanes, lockstep.LaneView{Ply: ply, Outcome: ply.Step.Next.Outcome(), Running: engine.Nobody})
	}
	return lanes
}

func (position) Seat() field.Seat { return field.Seat{Side: engine.Nobody, Study: true} }

func (p position) Mover(lane lockstep.Lane) engine.Side {
	return sandbox.Mover(p.Screen.View.Lanes[lane].Ply)
}

// Diagram draws a position on the game's own board, with what annotate adds. It is only looked at.
func Diagram(
	env match.Env, game games.Entry, lanes []*lockstep.Ply, near engine.Side, annotate func(field.Field),
) fyne.CanvasObject {
	m := newPosition(env, game, lanes, near).Screen
	defer m.Thread.Stop()
	m.Show()
	annotate(m.Field)
	return m.Frame.Board
}

// A Course is the lessons of one game.
type Course interface {
	// Start shows the lesson with a number, from 0.
	Start(number int)
	// Play starts a match of the game.
	Play()
	Leave()
}

// A lesson is the study in which the person is set tasks.
type lesson struct {
	position
	attempt *learn.Attempt
	course  Course
	number  int
}

// Lesson makes the screen of the lesson with a number, from 0.
func Lesson(env match.Env, game games.Entry, number int, course Course) (*match.Screen, error) {
	attempt, err := learn.Lessons(game.Name)[number].Begin(game)
	if err != nil {
		return nil, err
	}
	l := &lesson{newPosition(env, game, attempt.Lanes, attempt.Side), attempt, course, number}
	l.Screen.Source, l.Screen.Frame.Back.OnTapped = l, course.Leave
	l.showProgress()
	return l.Screen, nil
}

func (l *lesson) count() int { return len(learn.Lessons(l.Screen.Game.Name)) }

func (l *lesson) showProgress() {
	var solved []bool
	for _, other := range learn.Lessons(l.Screen.Game.Name) {
		solved = append(solved, l.Screen.Home.Settings.Get().Solved(l.Screen.Game.Name, other.Title))
	}
	l.Screen.Frame.Teach(solved, l.number)
}

func (l *lesson) Seat() field.Seat {
	seat := l.position.Seat()
	seat.Humans[l.attempt.Side] = true
	seat.Draft = func(lockstep.View, *formation.Draft) *formation.Draft {
		draft, _ := formation.Alone(l.attempt.Side, l.attempt.Army) // a test reads every lesson's
		return draft
	}
	return seat
}

func (l *lesson) Begin() { l.reveal() }

func (l *lesson) Title() string {
	return describe.List(words.Lookup(l.Screen.Game.Title), words.Say("lesson %d of %d", l.number+1, l.count()))
}

func (l *lesson) Mover(lane lockstep.Lane) engine.Side {
	if l.attempt.MayAct(lane) && !l.Screen.Browsing(lane) {
		return l.attempt.Side
	}
	return engine.Nobody
}

func (l *lesson) Act(lane lockstep.Lane, _ *lockstep.Ply, action engine.Action) {
	m := l.Screen
	m.Banner.Clear()
	if err := l.attempt.Play(lane, action); err != nil {
		m.Refuse(err)
		return
	}
	l.show()
	if l.attempt.Stage == learn.Answered {
		m.Thread.After(lessonPace, l.reply)
	}
}

func (l *lesson) reply() {
	m, a := l.Screen, l.attempt
	m.Banner.Warn(a.Reply())
	l.show()
	replied := slices.Clone(a.Lanes)
	m.Thread.After(lessonPace, func() {
		if slices.Equal(replied, a.Lanes) && a.Stage == learn.Asked {
			l.reveal()
		}
	})
}

// show catches the screen up with the attempt.
func (l *lesson) show() {
	m, a := l.Screen, l.attempt
	for lane, ply := range a.Lanes {
		if action := sandbox.ActionOf(ply); action.Previous == m.View.Lanes[lane].Ply {
			m.Field.Acted(action)
		}
	}
	m.View.Lanes = laneViews(a.Lanes)
	m.Follow()
	if a.Stage == learn.Solved {
		m.Sound.Play(sound.Notice)
		m.Home.Settings.ChangeNow(func(settings *home.Settings) { settings.Solve(m.Game.Name, a.Title) },
			func(err error) { m.Thread.Post(func() { m.Banner.Warn(err) }) })
	}
	m.Show()
}

// reveal brings the place of the answer into sight, and gives the answer.
func (l *lesson) reveal() engine.Action {
	lane, action := l.attempt.Hint()
	field.Reveal(l.Screen.Field, lane, action)
	return action
}

func (l *lesson) retry() {
	l.attempt.Retry()
	field.Halt(l.Screen.Field)
	l.Screen.Field.Cancel()
	l.show()
	l.reveal()
}

func (l *lesson) hint() {
	l.Screen.BrowseToEnd()
	l.Screen.Point(l.reveal())
}

func (l *lesson) Notice() notice.Notice {
	a := l.attempt
	onward := notice.Primary(words.Say("Play a game"), l.course.Play)
	if l.number+1 < l.count() {
		onward = notice.Primary(words.Say("Next lesson"), func() { l.course.Start(l.number + 1) })
	}
	switch a.Stage {
	case learn.Solved:
		analyse := notice.Plain(words.Say("Analyse"), func() { analyser.Over(l.Screen, a.Study) })
		again := notice.Plain(words.Say("Again"), func() { l.course.Start(l.number) })
		return notice.Notice{
			Title: words.Say("Well done"), Detail: words.Lookup(a.Point),
			Stressed: true, Task: true, Actions: []notice.Action{onward, again, analyse},
		}
	case learn.Missed:
		return notice.Notice{
			Title: words.Say("That is not it"), Detail: a.Task(), Stressed: true, Task: true,
			Actions: []notice.Action{notice.Primary(words.Say("Try again"), l.retry)},
		}
	}
	hint := notice.Action{Label: words.Say("Hint"), Do: l.hint, Spare: true}.OnlyIf(a.Stage == learn.Asked)
	return notice.Notice{
		Title: words.Lookup(a.Title), Detail: a.Task(), Stressed: true, Task: true, Routine: true,
		Actions: []notice.Action{hint, notice.Plain(words.Say("Skip"), onward.Do)},
	}
}
