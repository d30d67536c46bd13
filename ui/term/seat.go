package term

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/session"
	"rookery/ui/internal/app"
)

const seatHelp = `Type a move (e2e4 or Nf3), or one of:
  resign, abort       give up, or call off a match that has not got going
  draw, takeback      offer one, or accept the opponent's offer
  decline             turn the opponent's offer down
  claim [MOVE]        claim a draw by the rules, or a win from an opponent who is out of time or gone
  say TEXT            chat
  moves, board, hint  show the legal moves, the board, or a suggestion in a local match
  quit                leave; the match can be resumed`

var errQuit = errors.New("left the match")

// play shows a match and takes the person's lines until it ends, and then closes the table.
func (c *console) play(ctx context.Context, table *app.Table) error {
	n := &narrator{console: c, table: table, prompting: isTerminal(c.in)}
	err := n.run(ctx)
	table.Close()
	// The wait for the opponent may have brought a crossing entry or another result.
	n.catchUp()
	if n.finish() {
		return nil
	}
	return fmt.Errorf("%w; go on with: rookery-cli resume %s", err, n.view.ID.Short())
}

func (n *narrator) run(ctx context.Context) error {
	var next string // a line that has been read and waits for its moment
	ended := false
	for n.failure == nil {
		changed := n.table.Changed()
		if n.catchUp(); n.view.Result.Over() {
			return nil
		}
		side := n.table.Speaker(n.view)
		var lines <-chan string
		switch {
		case ctx.Err() != nil:
			return errors.New("interrupted")
		case next != "" && n.isDue(side, next):
			if err := n.take(ctx, side, next); err != nil {
				return err
			}
			next = ""
			continue
		case ended && n.hasTurn(side):
			return errors.New("the input ended before the match did")
		case next == "" && !ended && side != engine.Nobody:
			lines = n.lines()
		}
		select {
		case <-ctx.Done():
		case <-changed:
		case next = <-lines:
			ended = next == ""
		}
	}
	return n.failure
}

// isDue holds a piped line back until the player's turn, unless it is a way out of waiting for that turn.
// A person at a terminal may chat, offer or resign at any time.
func (n *narrator) isDue(side engine.Side, line string) bool {
	return n.prompting || n.hasTurn(side) ||
		strings.EqualFold(line, "abort") && n.view.CanAbort ||
		strings.EqualFold(line, "claim") && n.view.Started() && n.view.Lanes[0].CanClaimWin
}

// take reports and skips a line that cannot be obeyed, and fails only if the match must be left.
func (n *narrator) take(ctx context.Context, side engine.Side, line string) error {
	err := n.obey(ctx, side, line)
	// After a failed save, the next piped line would be played in the place of this one.
	if errors.Is(err, errQuit) || errors.Is(err, session.ErrNotSaved) && !n.prompting {
		return err
	}
	if err != nil {
		n.complain(err)
	}
	return nil
}

func (n *narrator) hasTurn(side engine.Side) bool {
	return side != engine.Nobody && n.view.Started() && n.view.Lanes[0].CanAct[side]
}

func (n *narrator) obey(ctx context.Context, side engine.Side, line string) error {
	word := strings.Fields(line)[0]
	rest := strings.TrimSpace(line[len(word):])
	word = strings.ToLower(word)
	if rest != "" && word != "say" && word != "claim" {
		word = ""
	}
	switch word {
	case "help", "?":
		n.sayf(seatHelp)
		return nil
	case "quit":
		return errQuit
	case "abort":
		return n.table.Do(side, lockstep.Abort{})
	}
	if !n.view.Started() {
		return errors.New("the match has not started")
	}
	lane := n.view.Lanes[0]
	switch word {
	case "resign":
		return n.table.Do(side, lockstep.Resign{})
	case "say":
		return n.table.Do(side, lockstep.Say{Text: rest})
	case "draw":
		return n.table.Do(side, lockstep.Propose{Kind: lockstep.DrawOffer})
	case "takeback":
		if n.table.Local() {
			return n.table.Undo()
		}
		return n.table.Do(side, lockstep.Propose{Kind: lockstep.TakebackOffer})
	case "decline":
		i := slices.IndexFunc(lane.Offers, func(o lockstep.Offer) bool { return o.By != side })
		if i < 0 {
			return errors.New("nothing is on offer")
		}
		return n.table.Do(side, lockstep.Answer{Kind: lane.Offers[i].Kind})
	case "claim":
		return n.claim(side, rest)
	case "board":
		n.showBoard()
	case "moves":
		n.sayf("%s", strings.Trim(fmt.Sprint(lane.Ply.Step.Next.Legal(side)), "[]"))
	case "hint":
		action, err := n.table.Hint(ctx, n.view)
		if err == nil {
			n.sayf("Try %s.", action)
		}
		return err
	default:
		action, err := n.parse(side, line)
		if err != nil {
			return err
		}
		return n.table.Do(side, lockstep.Act{Action: action, After: lane.Ply})
	}
	return nil
}

func (n *narrator) parse(side engine.Side, typed string) (engine.Action, error) {
	game := n.view.Lanes[0].Ply.Step.Next
	if mover := game.Turn().Side(); mover == side.Other() {
		return "", fmt.Errorf("it is %s's turn (type help for the commands)", mover.Title())
	}
	return n.table.Game.Parse(game, typed)
}

func (n *narrator) claim(side engine.Side, move string) error {
	lane := n.view.Lanes[0]
	if !lane.CanAct[side] {
		return n.table.Do(side, lockstep.ClaimWin{})
	}
	var claim lockstep.ClaimDraw
	if move != "" {
		var err error
		if claim.Action, err = n.parse(side, move); err != nil {
			return err
		}
	}
	return n.table.Do(side, claim)
}
