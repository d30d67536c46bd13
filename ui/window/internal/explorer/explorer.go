// Package explorer is a panel for the position on a board: the opening's name, and what was played there in the player's
// own and imported games. It knows no match and no screen.
package explorer

import (
	"context"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/ui/internal/collection"
	"rookery/ui/internal/openings"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/thread"
)

// patience is how long the last position's moves stay in sight, so that stepping does not flicker.
const patience = 250 * time.Millisecond

// An Explorer belongs to the widgets' thread. It reads nothing until its first Show.
type Explorer struct {
	// Box fills any size that it is given, and scrolls.
	Box fyne.CanvasObject

	thread     *thread.Thread
	collection *collection.Collection
	picked     func(engine.Action)

	opening, status *look.Text
	list            *fyne.Container
	rows            []*row

	state  engine.Game
	cancel context.CancelFunc // of the question that is open, or else nil
}

// New makes an explorer that calls picked with an action that is legal in the last state shown.
func New(t *thread.Thread, c *collection.Collection, picked func(engine.Action)) *Explorer {
	e := &Explorer{
		thread: t, collection: c, picked: picked,
		opening: look.Strong("").Lines(2), status: look.Small(""), list: look.Column(0),
	}
	e.opening.Hide()
	e.Box = container.NewStack(look.NewPlate(look.Surface),
		container.NewVScroll(look.Inset(look.Gap, look.Column(look.Tight, e.opening, e.status, e.list))))
	return e
}

// Show does nothing if the state is the last one that it had.
func (e *Explorer) Show(game games.Entry, state engine.Game, opening openings.Opening) {
	if state == e.state {
		return
	}
	if e.cancel != nil {
		e.cancel()
	}
	ctx, cancel := context.WithCancel(e.thread.Context())
	e.state, e.cancel = state, cancel
	name := opening.String()
	e.opening.Set(name)
	look.SetVisible(e.opening, name != "")
	slow := e.thread.After(patience, func() {
		if ctx.Err() == nil {
			e.list.Objects = nil
			e.say(words.Say("Reading your games…"))
		}
	})
	e.thread.Background(func() func() {
		moves, err := e.collection.Explore(ctx, game, state)
		slow.Stop()
		return func() {
			if ctx.Err() == nil {
				cancel()
				e.cancel = nil
				e.fill(moves, err)
			}
		}
	})
}

func (e *Explorer) fill(moves []collection.Move, err error) {
	e.list.Objects = nil
	total := 0
	for i, move := range moves {
		if i == len(e.rows) {
			e.rows = append(e.rows, newRow(e.pick))
		}
		e.rows[i].show(move)
		e.list.Objects, total = append(e.list.Objects, e.rows[i].box), total+move.Games
	}
	status := words.Count(total, "%d game · White wins, draws, Black wins", "%d games · White wins, draws, Black wins")
	if total == 0 {
		status = words.Say("None of your games goes on from here. Import more in History.")
	}
	if err != nil {
		status = notice.Sentence(err)
	}
	e.say(status)
}

func (e *Explorer) say(status string) {
	e.status.Set(status)
	e.Box.Refresh()
}

// pick ignores a row that is left from an earlier position.
func (e *Explorer) pick(action engine.Action) {
	if e.cancel == nil {
		e.picked(action)
	}
}
