package window

import (
	"time"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/engine/flick"
	"rookery/lockstep"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/board"
	"rookery/ui/window/internal/flickboard"
)

// A flickField is flick chess's board, with the setup that comes before play.
type flickField struct {
	*flickboard.Board
	match *matchScreen

	draft    *app.Draft
	deadline *time.Timer

	arrived []*lockstep.Ply // new, and not yet handed to the board
	live    bool            // what the board plays is new, and not a replay
}

func newFlickField(m *matchScreen) *flickField {
	f := &flickField{Board: flickboard.New(), match: m}
	f.OnAction, f.OnShift, f.OnSound, f.OnChange = m.move, f.shift, m.shell.strike, m.showAround
	return f
}

func gameOf(ply *lockstep.Ply) *flick.Game { return ply.Step.Next.(*flick.Game) }

func (f *flickField) object() fyne.CanvasObject { return f.Board }

func (*flickField) overlay() fyne.CanvasObject { return nil }
func (*flickField) pockets() []*board.Pocket   { return nil }

func (f *flickField) acted(ply *lockstep.Ply) {
	f.arrived = append(f.arrived, ply)
	if f.match.cursor != following {
		f.match.shell.sound(soundOf(ply.Step))
	}
}

func (f *flickField) show(ply *lockstep.Ply) {
	m := f.match
	f.takeDraft()
	settings := m.shell.home.Settings()
	state := flickboard.State{
		Game: gameOf(ply), Last: ply.Step.Events, Mover: m.mover(), Bottom: m.bottom(),
		UpsideDown: settings.UpsideDown && m.sharedDevice(), Motion: settings.Motion,
	}
	if (m.playing() || m.watching() && m.underWay()) && state.Game.SetupTime() > 0 {
		f.addSetup(&state)
	}
	var steps []*lockstep.Ply
	switch {
	case m.shown == nil:
	case len(f.arrived) > 0 && m.cursor == following:
		steps, f.live = f.arrived, true
	case ply.Previous == m.shown:
		f.Stop()
		steps, f.live = []*lockstep.Ply{ply}, false
	case ply != m.shown:
		f.Stop()
	}
	f.arrived = nil
	f.Set(state, scenes(steps...)...)
}

func scenes(plies ...*lockstep.Ply) (all []flickboard.Scene) {
	for _, ply := range plies {
		all = append(all, flickboard.Scene{Event: ply.Step.Events[0], After: gameOf(ply)})
	}
	return all
}

func (f *flickField) replay(ply *lockstep.Ply) {
	if ply != nil && ply.Previous != nil && !f.suspense() {
		f.live = false
		f.Play(scenes(ply)...)
		f.match.showAround()
	}
}

func (f *flickField) tookBack() {
	f.arrived = nil
	f.Stop()
	f.Cancel()
}

func (f *flickField) caughtUp() {}

func (f *flickField) suspense() bool { return f.live && f.Playing() }

func (f *flickField) suggest(action engine.Action) { f.Suggest(action) }

func (f *flickField) key(name fyne.KeyName) bool {
	if f.Key(name) {
		return true
	}
	if name == fyne.KeySpace {
		f.replay(f.match.shown)
	}
	return name == fyne.KeySpace
}

func (*flickField) keys() [][2]string {
	return [][2]string{{"N", "Select your next piece"}, {"Arrows", "Aim the selected piece"}, {"Space", "Fire, or watch the shot again"}}
}

func (f *flickField) close() {
	f.stopDeadline()
	f.Stop()
}

func (*flickField) rack() fyne.CanvasObject           { return nil }
func (*flickField) face(lockstep.Lane, engine.Action) {}
func (*flickField) tick()                             {}
