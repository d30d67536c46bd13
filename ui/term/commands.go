package term

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rookery/engine"
	"rookery/lockstep"
)

const seatHelp = `Type a move, such as %s, or one of:
  resign, abort       give up, or call off a match that has not got going
  draw, takeback      offer one, or accept the opponent's offer
  decline             turn the opponent's offer down
  claim [MOVE]        claim a draw by the rules, or a win from an opponent who is out of time or gone
  say TEXT            chat
  moves, board, hint  show the legal moves, the board, or a suggestion in a local match
  quit                leave; the match can be resumed`

var errQuit = errors.New("left the match")

func (n *narrator) obey(ctx context.Context, side engine.Side, line string) error {
	word := strings.Fields(line)[0]
	rest := strings.TrimSpace(line[len(word):])
	word = strings.ToLower(word)
	if rest != "" && !slices.Contains([]string{"say", "claim", "aim"}, word) {
		word = ""
	}
	switch word {
	case "help", "?":
		n.sayf(seatHelp, n.table.Game.Example)
		if n.table.Game.Name == "flick" {
			n.sayf(flickHelp)
		}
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
	// On one device, whoever answers an offer is the other player.
	if len(lane.Offers) > 0 && (word == "draw" || word == "decline") && n.table.Shared() {
		side = lane.Offers[0].By.Other()
	}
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
	case "aim":
		return n.aim(side, rest)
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
		if n.draft != nil {
			return n.arrange(line)
		}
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
	return n.table.Game.Parse(game, side, typed)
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
