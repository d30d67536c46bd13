package window

import (
	"slices"

	"rookery/ui/window/internal/match/frame"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/lockstep"
	"rookery/lockstep/session"
	"rookery/ui/internal/home"
	"rookery/ui/internal/imports"
	"rookery/ui/internal/services"
	"rookery/ui/window/internal/board"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/match/live"
)

// These helpers reach what a test sets up or looks at: the match screen, its table, and parts that have no label.

func (s *shell) match() *match.Screen { return s.stage.match }
func (s *shell) underWay() bool       { return s.match().Seat().UnderWay }
func (s *shell) side() engine.Side    { return s.match().Seat().Side }
func (s *shell) mover() engine.Side   { return s.match().MoverIn(s.match().Lane) }
func (s *shell) table() live.Table    { return s.match().Source.(*live.Played).Table }
func (s *shell) share()               { match.Share(s.match()) }
func (s *shell) label() string {
	return lockstep.Label(s.home.Settings.Get().PlayerName(), s.home.Key())
}

func (s *shell) move(action engine.Action)       { s.match().Act(s.match().Lane, s.match().Shown, action) }
func (s *shell) do(intent lockstep.Intent) error { return s.table().Do(s.side(), intent) }
func (s *shell) change(f func(*home.Settings))   { s.report(s.home.Settings.Change(f)) }

// network waits until it has started.
func (s *shell) network() *services.Online {
	network, _ := s.connection.Awaited()()
	return network
}

func (u *user) imported() (found []imports.Game) {
	for g, err := range imports.All(u.home.Library) {
		if err != nil {
			u.Fatal(err)
		}
		found = append(found, g)
	}
	return found
}

// within finds what is in sight in one part of the window.
func within[T fyne.CanvasObject](part fyne.CanvasObject) (found []T) {
	walk(part, fyne.Position{}, func(o fyne.CanvasObject, _ fyne.Position) {
		if wanted, ok := o.(T); ok {
			found = append(found, wanted)
		}
	})
	return found
}

func (u *user) labelled(label string) []*look.Button {
	return slices.DeleteFunc(all[*look.Button](u), func(b *look.Button) bool { return b.Label() != label || b.Disabled() })
}

// panelParts may be out of sight.
type panelParts struct {
	title, detail *look.Text
	row           fyne.CanvasObject
	input         *look.Input
}

func (u *user) panel() panelParts {
	parts := u.match().Frame.Panel.Box.Objects
	return panelParts{parts[1].(*look.Text), parts[2].(*look.Text), parts[5], parts[6].(*look.Input)}
}

func (u *user) typedMove(text string) {
	u.panel().input.OnSubmitted(text)
	u.settle()
}

func (u *user) says(text string) { within[*look.Input](u.match().Frame.Chat.Box)[0].OnSubmitted(text) }

func hasPieceOn(b *board.Board, square chess.Square) bool {
	return slices.ContainsFunc(within[*canvas.Image](b), func(picture *canvas.Image) bool {
		size := picture.Size()
		off := picture.Position().AddXY(size.Width/2, size.Height/2).Subtract(b.Centre(square))
		return off.X*off.X+off.Y*off.Y < 1
	})
}

// A staged table gives the screen the views that a test makes up, and only counts what it is asked.
type staged struct {
	seated
	user    *user
	view    lockstep.View
	updates []session.Update
	changed chan struct{}
	asked   int
}

// restage shows the user's match anew, from a view.
func (u *user) restage(view lockstep.View) *staged {
	s := &staged{user: u, view: view, changed: make(chan struct{}, 1)}
	switch t := u.table().(type) {
	case seated:
		s.seated = t
	case *staged:
		s.seated = t.seated
	}
	// The table stays open.
	u.match().Thread.Stop()
	u.stage.match = nil
	u.stage.play(s)
	return s
}

func (s *staged) give(problem error, change func(*lockstep.View)) {
	s.view.Lanes = slices.Clone(s.view.Lanes)
	change(&s.view)
	s.updates = append(s.updates, session.Update{View: s.view, Problem: problem})
	s.changed <- struct{}{}
	s.user.until("took the update", func() bool { return s.updates == nil })
}

func (s *staged) View() lockstep.View         { return s.view }
func (s *staged) Changed() <-chan struct{}    { return s.changed }
func (s *staged) ClaimWins(engine.Side) error { return s.Do(engine.Nobody, nil) }

func (s *staged) Take() (updates []session.Update) {
	updates, s.updates = s.updates, nil
	return updates
}

func (s *staged) Do(engine.Side, lockstep.Intent) error {
	s.asked++
	return nil
}

// picks taps an action in the list of moves.
func (u *user) picks(action string) {
	u.Helper()
	u.sees("[" + action + "]")
	cells := all[*frame.Cell](u)
	cells[slices.IndexFunc(cells, func(c *frame.Cell) bool { return c.Action == action })].Tapped(nil)
	u.settle()
}

func (u *user) wantProved() {
	u.Helper()
	if result := u.match().View.Result; result.Standing != lockstep.Proved {
		u.Errorf("%+v", result)
	}
}
