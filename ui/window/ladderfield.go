package window

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/engine/ladders"
	"rookery/lockstep"
	"rookery/ui/internal/app"
	"rookery/ui/internal/review"
	"rookery/ui/window/internal/board"
	"rookery/ui/window/internal/ladderboard"
	"rookery/ui/window/internal/sound"
)

// A ladderField is the five floors of ladder chess. In Classic each is a lane.
type ladderField struct {
	*ladderboard.Board
	match *matchScreen
	plies [ladders.Floors]*lockstep.Ply // as shown on each floor
	notes [ladders.Floors]string
}

func newLadderField(m *matchScreen) *ladderField {
	f := &ladderField{Board: ladderboard.New(), match: m}
	f.OnRefuse = m.warn
	f.OnPlay = func(floor ladders.Floor, action engine.Action) {
		m.act(lockstep.Lane(int(floor)%len(m.view.Lanes)), f.plies[floor], action)
	}
	f.OnChange = func() {
		if m.shown != nil {
			m.showPanel()
		}
	}
	f.OnFloor = func(floor ladders.Floor) {
		if len(m.view.Lanes) > 1 {
			m.turnTo(lockstep.Lane(floor))
		}
	}
	return f
}

func floorsOf(ply *lockstep.Ply) *ladders.Game { return ply.Step.Next.(*ladders.Game) }

func (f *ladderField) object() fyne.CanvasObject { return f.Large }
func (f *ladderField) rack() fyne.CanvasObject   { return f.Rack }

func (f *ladderField) show(shown *lockstep.Ply) {
	m := f.match
	settings := m.shell.home.Settings()
	state := ladderboard.State{
		Premover: engine.Nobody, Bottom: m.bottom(), UpsideDown: settings.UpsideDown && m.sharedDevice(), AutoQueen: settings.AutoQueen, Motion: settings.Motion,
	}
	if m.playing() && !m.sharedDevice() && !m.view.Lanes[m.lane].Outcome.Over() {
		state.Premover = m.side()
	}
	var fresh [ladders.Floors]bool
	for floor, before := range f.plies {
		lane, ply := lockstep.Lane(floor%len(m.view.Lanes)), shown
		if lane != m.lane {
			ply = m.view.Lanes[lane].Ply
		}
		action := review.ActionOf(ply)
		f.plies[floor], fresh[floor] = ply, before != nil && action.Previous == before
		state.Floors[floor] = ladderboard.Floor{
			Game: floorsOf(ply), Last: action.Step.Events, Own: action.Side == m.side() && !m.sharedDevice(), CanMove: m.moverIn(lane) != engine.Nobody,
		}
		state.Floors[floor].Note, state.Floors[floor].Pressed = f.note(lane)
		f.notes[floor] = state.Floors[floor].Note
	}
	f.Set(state, fresh)
}

// note is a Classic board's result, or the player's clock while it runs there.
func (f *ladderField) note(lane lockstep.Lane) (text string, pressed bool) {
	v := f.match.view
	switch l := v.Lanes[lane]; {
	case len(v.Lanes) == 1:
	case l.Outcome.Over():
		return [...]string{"1–0", "0–1", "½–½"}[l.Outcome.Winner], false
	case l.Claimed != [2]bool{}:
		return "claim", true
	case f.match.runsForPlayer(lane):
		left := v.Clock(lane, l.Running, time.Now())
		return app.ClockWords(left), left < app.LowTime
	}
	return "", false
}

func (f *ladderField) tick() {
	for lane := range f.match.view.Lanes {
		if text, _ := f.note(lockstep.Lane(lane)); text != f.notes[lane] {
			f.show(f.match.shown)
			return
		}
	}
}

func (f *ladderField) replay(ply *lockstep.Ply) {
	for floor, shown := range f.plies {
		if shown == ply {
			f.plies[floor] = review.ActionOf(ply).Previous
		}
	}
	f.show(ply)
}

func (f *ladderField) acted(ply *lockstep.Ply) {
	const afterRadio, atImpact = 250 * time.Millisecond, 600 * time.Millisecond
	m, heard := f.match, soundOf(ply.Step)
	later := func(wait time.Duration, which sound.Sound) {
		m.shell.after(m.ctx, wait, func() { m.shell.sound(which) })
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
	m.shell.sound(heard)
	if heard == sound.Radio {
		later(afterRadio, engines)
		if blows {
			later(atImpact, sound.Explosion)
		}
	}
}

func (f *ladderField) caughtUp() { f.PlayPremoves() }
func (f *ladderField) tookBack() { f.Cancel() }

func (f *ladderField) suggest(action engine.Action) {
	f.Suggest(action)
	f.match.inform("Try " + string(action) + ".")
}

func (f *ladderField) face(lane lockstep.Lane, action engine.Action) {
	if len(f.match.view.Lanes) > 1 {
		f.Show(ladders.Floor(lane))
	}
	f.Face(action)
}

func (f *ladderField) alert() string {
	if floorsOf(f.match.head().Ply).Checked() != ladders.NoSquare {
		return ": check"
	}
	return ""
}

func (f *ladderField) standing(side engine.Side) standing {
	m := f.match
	words := app.StockWords(floorsOf(m.shown), side)
	if len(m.view.Lanes) > 1 {
		won := 0
		for _, lane := range m.view.Lanes {
			if lane.Outcome.Over() && lane.Outcome.Winner == side {
				won++
			}
		}
		words = slices.Insert(words, 0, fmt.Sprintf("%d of 3 boards", won))
	}
	return standing{words: strings.Join(words, " · ")}
}

// amend says the most useful thing about the board, unless the notice has something urgent.
func (f *ladderField) amend(n *notice) {
	m := f.match
	g, viewer := floorsOf(m.shown), f.Viewer()
	if aim, aiming := f.Aim(); aiming && (m.underWay() || m.study != nil) {
		*n = f.aimNotice(aim)
		return
	}
	n.tools = f.tools()
	switch words := app.LaneWords(m.entry(), m.view, m.lane); {
	case m.study != nil && n.detail != "":
		// The pointer is on the board all through a task, and would hide it.
		return
	case m.underWay() || m.study != nil:
	case m.cursor != following:
		n.detail = app.StoryWords(m.shown.Step.Events)
	case words != "" && !n.alarming:
		n.detail += " " + words
	}
	if pointed := f.Pointed(); pointed != ladders.NoSquare && !n.alarming {
		n.detail = cmp.Or(app.SquareWords(g, pointed, viewer), n.detail)
	}
	if n.detail == "" {
		n.detail = app.DangerWords(g, viewer)
		n.alarming = n.detail != ""
	}
	n.detail = cmp.Or(n.detail, app.StoryWords(m.shown.Step.Events), app.GoalWords(g, viewer))
}

func (f *ladderField) key(name fyne.KeyName) bool {
	if f.match.shown == nil {
		return false
	}
	switch floor := slices.Index([]fyne.KeyName{fyne.Key1, fyne.Key2, fyne.Key3, fyne.Key4, fyne.Key5}, name); {
	case floor >= 0:
		f.Show(ladders.Floor(floor))
	case name == fyne.KeyUp:
		f.Show(f.Floor() + 1)
	case name == fyne.KeyDown:
		f.Show(f.Floor() - 1)
	case name == fyne.KeyW:
		f.weapon()
	case name == fyne.KeyS:
		f.summons()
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

func (f *ladderField) keys() [][2]string {
	keys := [][2]string{{"Up, Down", "Change floor; also 1 to 5"}, {"W, S, C", "Weapon, Summon, Command"}, {"Space", "Make the call that is shown"}}
	if len(f.match.view.Lanes) > 1 {
		keys = append(keys, [2]string{"N", "Go to the next board to play"})
	}
	return append(keys, [2]string{"Right drag", "Draw an arrow"})
}

func (*ladderField) overlay() fyne.CanvasObject                  { return nil }
func (*ladderField) pockets() []*board.Pocket                    { return nil }
func (*ladderField) close()                                      {}
func (*ladderField) suspense() bool                              { return false }
func (*ladderField) countdown(engine.Side) (time.Duration, bool) { return 0, false }
