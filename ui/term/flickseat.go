package term

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"rookery/engine"
	"rookery/engine/flick"
	"rookery/lockstep"
	"rookery/ui/internal/boardwords"
	"rookery/ui/internal/prompt"
	"rookery/ui/term/internal/draw"
)

func (n *narrator) showSetup() {
	if n.draft == nil {
		if side := n.seats.Speaker(n.view, 0); side != engine.Nobody && !n.view.Result.Over() && !n.toMove(side) {
			n.sayf("Waiting for the other army.")
		}
		return
	}
	if n.draft.Covered() {
		n.sayf("Pass the keyboard to %s, who types ready.", n.draft.Side().Title())
		return
	}
	game := n.lane(0).Ply.Step.Next.(*flick.Game)
	n.sayf("%s", draw.Discs(slices.AppendSeq(n.draft.Pieces(), game.Pieces()), n.draft.Side()))
	n.sayf("%s's formation: %s. Type a move such as a2a3, shuffle, or done.",
		n.draft.Side().Title(), cmp.Or(n.draft.Name(), "your own"))
	if n.draft.Limited() {
		n.sayf("It stands as it is in %v.", n.draft.Left().Round(time.Second))
	}
}

// arrange takes a line while a formation is in hand.
func (n *seat) arrange(line string) error {
	switch from, to, isShift := flick.ParseShift(line); {
	case strings.EqualFold(line, "ready"):
		n.draft.Ready()
	case n.draft.Covered():
		return errors.New("type ready first")
	case strings.EqualFold(line, "done"):
		return n.submit(n.draft.Action())
	case strings.EqualFold(line, "shuffle"):
		n.draft.Shuffle()
	case isShift:
		if err := n.draft.Shift(from, to); err != nil {
			return err
		}
	default:
		action, err := n.parse(n.draft.Side(), command{typed: prompt.Read(n.game, line, 0)})
		if err != nil {
			return err
		}
		return n.submit(action)
	}
	n.showBoard()
	return nil
}

func (n *seat) submit(setup engine.Action) error {
	ply := n.lane(0).Ply
	err := n.table.Do(n.draft.Side(), lockstep.Act{Action: setup, After: ply})
	if err == nil && n.table.Shared() && ply.Step.Next.Turn() == engine.TurnBoth && !n.json && isTerminal(n.out) {
		// The screen and its scrollback are cleared for the other player.
		n.write([]byte("\x1b[H\x1b[2J\x1b[3J"))
	}
	return err
}

func (n *seat) aim(side engine.Side, typed string) error {
	game, isFlick := n.lane(0).Ply.Step.Next.(*flick.Game)
	if !isFlick {
		return errors.New("only a shot in flick chess can be aimed")
	}
	aim, err := game.ParseAim(side, typed)
	if err != nil {
		return err
	}
	role, preview := game.Piece(aim.Striker).Role, game.Preview(aim)
	n.sayf("%s, a %v: %s\n%s, with the striker on %v.", aim.Action(), role, boardwords.Stats(role),
		boardwords.Preview(game, preview), flick.SquareUnder(preview.At))
	return nil
}

// flickJSON is what state adds in flick chess.
type flickJSON struct {
	Life    [2]flick.Life `json:"life"`
	Pieces  []discJSON    `json:"pieces"`
	Exposed []string      `json:"exposed"`
}

type discJSON struct {
	ID   string `json:"id"`
	Kind string `json:"kind"`
	X    int    `json:"x"`
	Y    int    `json:"y"`
}

// flickState is nil in any other game.
func flickState(game engine.Game) *flickJSON {
	g, isFlick := game.(*flick.Game)
	if !isFlick {
		return nil
	}
	state := &flickJSON{Pieces: []discJSON{}, Exposed: []string{}}
	for p := range g.Pieces() {
		x, y := flick.FromCorner(p.At)
		state.Pieces = append(state.Pieces, discJSON{p.ID.String(), string(p.Role.Letter()), x, y})
	}
	for side := range engine.Nobody {
		state.Life[side] = g.Life(side)
		if g.Exposed(side) {
			state.Exposed = append(state.Exposed, side.String())
		}
	}
	return state
}
