package ladderboard

import (
	"cmp"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/engine/ladders"
	"rookery/lockstep"
	"rookery/ui/internal/boardwords"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/sandbox"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/match/field"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/sound"
)

// A Field is the five floors of ladder chess. In Classic each is a lane.
type Field struct {
	*Board
	match field.Match
	plies [ladders.Floors]*lockstep.Ply // as shown on each floor
	notes [ladders.Floors]string
}

var (
	_ field.Keyboard = (*Field)(nil)
	_ field.Amender  = (*Field)(nil)
	_ field.Replayer = (*Field)(nil)
	_ field.Premover = (*Field)(nil)
	_ field.Floors   = (*Field)(nil)
)

// NewField makes the board of a match.
func NewField(m field.Match) *Field {
	f := &Field{Board: newBoard(), match: m}
	f.OnRefuse = m.Banner.Warn
	f.OnPlay = func(floor ladders.Floor, action engine.Action) {
		m.Act(lockstep.Lane(int(floor)%len(m.View.Lanes)), f.plies[floor], action)
	}
	f.OnChange = func() {
		if m.Shown != nil {
			m.ShowPanel()
		}
	}
	f.OnFloor = func(floor ladders.Floor) {
		if len(m.View.Lanes) > 1 {
			m.Lane = lockstep.Lane(floor)
			m.Follow()
			m.Banner.Clear()
			m.Show()
		}
	}
	return f
}

func floorsOf(ply *lockstep.Ply) *ladders.Game { return ply.Step.Next.(*ladders.Game) }

// Object implements field.Field.
func (f *Field) Object() fyne.CanvasObject { return f.Large }

// RackObject implements field.Floors.
func (f *Field) RackObject() fyne.CanvasObject { return f.Rack }

// Draw implements field.Field.
func (f *Field) Draw(shown *lockstep.Ply) {
	m := f.match
	settings := m.Settings()
	state := State{
		Premover: engine.Nobody, Briefed: f.toBrief(floorsOf(shown)), Bottom: m.Bottom(), UpsideDown: m.UpsideDown(),
		AutoQueen: settings.AutoQueen, Motion: settings.Motion, Warns: !m.Seat().Study,
	}
	if !m.Head().Outcome.Over() {
		state.Premover = m.Premover()
	}
	var fresh [ladders.Floors]bool
	for floor, before := range f.plies {
		lane, ply := lockstep.Lane(floor%len(m.View.Lanes)), shown
		if lane != m.Lane {
			ply = m.Standing(lane)
		}
		action := sandbox.ActionOf(ply)
		f.plies[floor], fresh[floor] = ply, isNext(before, action)
		state.Floors[floor] = Floor{
			Game: floorsOf(ply), Last: action.Step.Events, Own: action.Side == m.Seat().Own(),
			CanMove:  m.MoverIn(lane) != engine.Nobody,
			Finished: len(m.View.Lanes) > 1 && ply == m.View.Lanes[lane].Ply && m.View.Lanes[lane].Outcome.Over(),
		}
		state.Floors[floor].Note, state.Floors[floor].Pressed = f.note(lane)
		f.notes[floor] = state.Floors[floor].Note
	}
	f.Set(state, fresh)
}

// isNext reports that an action follows a ply, or answers one that does and came too quickly to be drawn.
func isNext(before, action *lockstep.Ply) bool {
	return before != nil && action.Previous != nil &&
		(action.Previous == before || sandbox.ActionOf(action.Previous).Previous == before)
}

// toBrief is the player who has yet to make a first move in a layout, or Nobody.
func (f *Field) toBrief(g *ladders.Game) engine.Side {
	if side := f.match.Seat().Side; f.match.Playing() && g.Layout() > 0 && g.MoveNumber() == 1 && side >= g.Mover() {
		return side
	}
	return engine.Nobody
}

// note is a Classic board's result, or the player's clock while it runs there.
func (f *Field) note(lane lockstep.Lane) (text string, pressed bool) {
	v := f.match.View
	switch l := v.Lanes[lane]; {
	case len(v.Lanes) == 1:
	case l.Outcome.Over():
		return [...]string{"1–0", "0–1", "½–½"}[l.Outcome.Winner], false
	case l.Claimed != [2]bool{}:
		return words.Say("claim"), true
	case f.match.Seat().OnClock(l):
		left := v.Clock(lane, l.Running, time.Now())
		return describe.Clock(left), left < describe.LowTime
	}
	return "", false
}

// Tick implements field.Floors.
func (f *Field) Tick() {
	for lane := range f.match.View.Lanes {
		if text, _ := f.note(lockstep.Lane(lane)); text != f.notes[lane] {
			f.Draw(f.match.Shown)
			return
		}
	}
}

// Replay implements field.Replayer.
func (f *Field) Replay(ply *lockstep.Ply) {
	for floor, shown := range f.plies {
		if shown == ply {
			f.plies[floor] = sandbox.ActionOf(ply).Previous
		}
	}
	f.Draw(ply)
}

// Acted implements field.Field.
func (f *Field) Acted(ply *lockstep.Ply) {
	const afterRadio, atImpact = 250 * time.Millisecond, 600 * time.Millisecond
	m, heard := f.match, field.SoundOf(ply.Step)
	later := func(wait time.Duration, which sound.Sound) {
		m.Thread.After(wait, func() { m.Sound.Play(which) })
	}
	if ply.Side == engine.Nobody {
		return
	}
	var engines sound.Sound
	blows := false
	for _, event := range ply.Step.Events {
		switch event.(type) {
		case ladders.Bombing:
			heard, engines, blows = sound.Radio, sound.Aircraft, true
		case ladders.Drive:
			heard, engines = sound.Radio, sound.Tank
		case ladders.Death:
			blows = true
		case ladders.Beam:
			heard = sound.Laser
		case ladders.Wound:
			later(afterRadio, sound.Wound)
		case ladders.Collect, ladders.Muster:
			if heard == sound.Move {
				heard = sound.Pickup
			}
		}
	}
	m.Sound.Play(heard)
	if heard == sound.Radio {
		later(afterRadio, engines)
		if blows {
			later(atImpact, sound.Explosion)
		}
	}
}

// Reveal implements field.Floors.
func (f *Field) Reveal(lane lockstep.Lane, action engine.Action) {
	if len(f.match.View.Lanes) > 1 {
		f.Show(ladders.Floor(lane))
	}
	f.Face(action)
}

// Alert implements field.Field.
func (f *Field) Alert() string {
	if floorsOf(f.match.Head().Ply).Checked() != ladders.NoSquare {
		return words.Say("check")
	}
	return ""
}

// Tally implements field.Field.
func (f *Field) Tally(side engine.Side) field.Tally {
	m := f.match
	line := boardwords.Standing(floorsOf(m.Shown), side, m.Seat().Own())
	if len(m.View.Lanes) == 1 {
		return field.Tally{Signs: line}
	}
	won := 0
	for _, lane := range m.View.Lanes {
		if lane.Outcome.Over() && lane.Outcome.Winner == side {
			won++
		}
	}
	return field.Tally{Signs: slices.Insert(line, 0, boardwords.Sign{Text: words.Count(won, "%d of 3 boards", "%d of 3 boards")})}
}

// Amend says the most useful thing about the board, unless the notice has something urgent.
func (f *Field) Amend(n *notice.Notice) {
	m := f.match
	g, viewer := floorsOf(m.Shown), f.Viewer()
	if aim, aiming := f.Aim(); aiming && (m.Seat().UnderWay || m.Seat().Study) {
		task, asked := n.Detail, n.Task
		*n = f.aimNotice(aim)
		if asked {
			n.Detail, n.Task, n.Stressed = task, true, true
		}
		return
	}
	n.Tools = f.tools()
	switch text := describe.Lane(m.Game, m.View, m.Lane); {
	case m.Seat().Study && n.Detail != "":
		// The pointer is on the board all through a task, and would hide it.
		return
	case m.Seat().UnderWay || m.Seat().Study:
	case !m.Following():
		n.Detail = field.Told(m.Shown, m.Settings())
	case text != "" && !n.Alarming:
		n.Detail += " " + text
	}
	if pointed := f.Pointed(); pointed != ladders.NoSquare && !n.Alarming {
		n.Detail = cmp.Or(boardwords.Square(g, pointed, viewer), n.Detail)
	}
	if n.Detail != "" {
		return
	}
	told := field.Told(m.Shown, m.Settings())
	if danger := boardwords.Danger(g, viewer); danger != "" && !m.Head().Outcome.Over() {
		n.Detail, n.Alarming = boardwords.Sentences(danger, told), true
	} else if g.MoveNumber() == 1 && !f.Briefing() || told == "" {
		n.Detail = boardwords.Sentences(boardwords.Goal(g, viewer), told)
	} else {
		n.Detail = told
	}
}

// TakeKey implements field.Keyboard.
func (f *Field) TakeKey(name fyne.KeyName) bool {
	if f.match.Shown == nil {
		return false
	}
	switch floor := slices.Index([]fyne.KeyName{fyne.Key1, fyne.Key2, fyne.Key3, fyne.Key4, fyne.Key5}, name); {
	case floor >= 0:
		f.Show(ladders.Floor(floor))
	case name == fyne.KeyUp:
		f.Show(f.Floor() + 1)
	case name == fyne.KeyDown:
		f.Show(f.Floor() - 1)
	case name == fyne.KeyB:
		f.goBack()
	case name == fyne.KeyW:
		f.weapon()
	case name == fyne.KeyS:
		f.summon()
	case name == fyne.KeyC:
		f.command()
	case name == fyne.KeySpace:
		f.Confirm()
	case name == fyne.KeyN:
		f.nextBoard()
	default:
		return false
	}
	return true
}

// Keys implements field.Field.
func (f *Field) Keys() [][2]string {
	keys := [][2]string{
		{words.Say("Up, Down"), words.Say("Change floor; also 1 to 5")}, {"W, S, C", words.Say("Weapon, Summon, Command")},
		{"B", words.Say("Go back to the floor that you were on")},
		{words.Say("Space"), words.Say("Make the call that is shown")},
	}
	if len(f.match.View.Lanes) > 1 {
		keys = append(keys, [2]string{"N", words.Say("Go to the next board to play")})
	}
	return append(keys, [2]string{words.Say("Right drag"), words.Say("Draw an arrow")})
}
