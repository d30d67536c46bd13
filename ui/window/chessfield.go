package window

import (
	"fmt"
	"time"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/lockstep"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/board"
	"rookery/ui/window/internal/sound"
)

// A chessField is the board of the chess games.
type chessField struct {
	*board.Board
	match *matchScreen
}

func newChessField(m *matchScreen) *chessField {
	f := &chessField{board.New(), m}
	f.OnMove = m.move
	return f
}

func (f *chessField) object() fyne.CanvasObject { return f.Board }

func (f *chessField) pockets() []*board.Pocket {
	if f.match.view.Terms.Conditions.Game != chess.Crazyhouse.String() {
		return nil
	}
	return f.Pockets[:]
}

func (f *chessField) show(ply *lockstep.Ply) {
	m := f.match
	settings := m.shell.home.Settings()
	state := board.State{
		Game: ply.Step.Next.(board.Game), Last: ply.Step.Events, CanMove: m.mover() != engine.Nobody, Premover: engine.Nobody, Bottom: m.bottom(),
		UpsideDown: settings.UpsideDown && m.sharedDevice(), AutoQueen: settings.AutoQueen, Motion: settings.Motion,
	}
	if m.playing() && !m.sharedDevice() {
		state.Premover = m.side()
	}
	switch before := m.shown; {
	case before != nil && ply.Previous == before:
		f.Set(state, ply.Step.Events, false)
	case before != nil && before.Previous == ply:
		f.Set(state, before.Step.Events, true)
	default:
		f.Set(state, nil, false)
	}
}

func soundOf(step engine.Step) sound.Sound {
	var cue engine.Cue
	for _, event := range step.Events {
		cue = max(cue, event.Cue())
	}
	return map[engine.Cue]sound.Sound{
		engine.CueMove: sound.Move, engine.CueCapture: sound.Capture, engine.CueCheck: sound.Check, engine.CueBlast: sound.Blast,
	}[cue]
}

func (f *chessField) acted(ply *lockstep.Ply)      { f.match.shell.sound(soundOf(ply.Step)) }
func (f *chessField) caughtUp()                    { f.PlayPremove() }
func (f *chessField) tookBack()                    { f.Cancel() }
func (f *chessField) suggest(action engine.Action) { f.Suggest(action) }

func (f *chessField) alert() string {
	game := f.match.view.Lanes[0].Ply.Step.Next.(board.Game)
	switch g, isChess := game.(*chess.Game); {
	case game.Checked() != chess.NoSquare:
		return ": check"
	case isChess && g.MustCapture():
		return ": a capture is forced"
	}
	return ""
}

func (f *chessField) standing(side engine.Side) standing {
	g := f.match.shown.Step.Next.(*chess.Game)
	tally := app.Tally(g, side)
	switch won, lead := g.Surplus(side); {
	case tally != "" || g.Variant() == chess.Horde || g.Variant() == chess.Crazyhouse:
		return standing{words: tally}
	case lead > 0:
		return standing{won, fmt.Sprintf("+%d", lead)}
	default:
		return standing{won: won}
	}
}

func (*chessField) keys() [][2]string { return [][2]string{{"Right drag", "Draw an arrow"}} }

func (*chessField) overlay() fyne.CanvasObject                  { return nil }
func (*chessField) rack() fyne.CanvasObject                     { return nil }
func (*chessField) face(lockstep.Lane, engine.Action)           {}
func (*chessField) tick()                                       {}
func (*chessField) replay(*lockstep.Ply)                        {}
func (*chessField) close()                                      {}
func (*chessField) key(fyne.KeyName) bool                       { return false }
func (*chessField) suspense() bool                              { return false }
func (*chessField) amend(*notice)                               {}
func (*chessField) countdown(engine.Side) (time.Duration, bool) { return 0, false }
