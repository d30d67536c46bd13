package term

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/prompt"
	"rookery/ui/term/internal/draw"
)

const seatHelp = `Type a move, such as %s, or one of:
  resign, abort       give up, or call off a match that has not got going
  draw, takeback      offer one, or accept the opponent's offer
  decline             turn the opponent's offer down
  claim [MOVE]        claim a draw by the rules, or a win from an opponent who is out of time or gone
  say TEXT            chat
  moves, board, hint  show the legal moves, the board, or a suggestion in a local match
  withdraw, pause     resign and leave the tournament; wait for ready before its next game
  quit                leave; the match can be resumed`

const lanesHelp = `Put a board after draw, takeback, decline, claim, moves or hint, as in draw +1. Without one, they concern the
board with an offer, or else the one where you last acted.`

var errQuit = errors.New("left the match")

// A command is a typed line. Its word is empty if the line is an action.
type command struct {
	word, rest string
	lane       lockstep.Lane
	typed      prompt.Typed // the rest, if that is an action
}

func (n *seat) read(line string) command {
	c := command{lane: n.focus}
	c.word, c.rest = splitWord(line)
	lane, named := prompt.LaneNamed(n.table.Game, c.rest)
	switch {
	case c.word == "say" || c.word == "aim":
		return c
	case named && slices.Contains([]string{"draw", "takeback", "decline", "claim", "moves", "hint"}, c.word):
		c.rest, c.lane = "", lane
		return c
	case c.word == "claim" && c.rest != "":
	case c.rest == "" &&
		slices.Contains(strings.Fields("help ? quit withdraw pause abort resign draw takeback decline claim board moves hint"),
			c.word):
		c.lane = n.likeliestLane(c.word)
		return c
	default:
		c.word, c.rest = "", line
	}
	c.typed = prompt.Read(n.game, c.rest, n.focus)
	c.lane = c.typed.Lane
	return c
}

// likeliestLane is the one that a command concerns if it names none.
func (n *seat) likeliestLane(word string) lockstep.Lane {
	for i, lane := range n.view.Lanes {
		if slices.ContainsFunc(lane.Offers, func(o lockstep.Offer) bool { return n.answers(word, o) }) {
			return lockstep.Lane(i)
		}
	}
	if waiting := n.waiting(); word != "draw" && word != "takeback" &&
		len(waiting) > 0 && !slices.Contains(waiting, n.focus) {
		return waiting[0]
	}
	return n.focus
}

// answers reports that a word answers an offer that was made to a person here.
func (n *seat) answers(word string, o lockstep.Offer) bool {
	return n.table.Humans(n.view)[o.By.Other()] && (word == o.Kind.String() || word == "decline")
}

// waiting lists the lanes in which a person here can act.
func (n *seat) waiting() (lanes []lockstep.Lane) {
	for side, human := range n.table.Humans(n.view) {
		if human {
			lanes = append(lanes, n.view.Waiting(engine.Side(side))...)
		}
	}
	return lanes
}

func (n *seat) help() {
	n.sayf(seatHelp, n.table.Game.Example)
	if starts, err := n.game.Rules().Start(engine.Setup{}); err == nil && draw.Help(starts[0]) != "" {
		n.sayf("%s", draw.Help(starts[0]))
	}
	if n.game.Lanes != nil {
		n.sayf(lanesHelp)
	}
}

func (n *seat) obey(ctx context.Context, c command) error {
	side := n.table.Speaker(n.view, c.lane)
	switch c.word {
	case "help", "?":
		n.help()
		return nil
	case "quit":
		return errQuit
	case "withdraw":
		return n.withdraw(side)
	case "pause":
		return n.pause()
	case "abort":
		return n.table.Do(side, lockstep.Abort{})
	}
	if !n.view.Started() {
		return errors.New("the match has not started")
	}
	lane := n.view.Lanes[c.lane]
	// On one device, whoever answers an offer is the other player.
	if len(lane.Offers) > 0 && (c.word == "draw" || c.word == "decline") && n.table.Shared() {
		side = lane.Offers[0].By.Other()
	}
	switch c.word {
	case "resign":
		return n.table.Do(side, lockstep.Resign{})
	case "say":
		return n.table.Do(side, lockstep.Say{Text: c.rest})
	case "draw":
		return n.table.Do(side, lockstep.Propose{Lane: c.lane, Kind: lockstep.DrawOffer})
	case "takeback":
		if n.table.Local() {
			return n.table.Undo(c.lane)
		}
		return n.table.Do(side, lockstep.Propose{Lane: c.lane, Kind: lockstep.TakebackOffer})
	case "decline":
		offer, pending := n.situation(c.lane, side).Pending(c.lane)
		if !pending {
			return errors.New("nothing is on offer")
		}
		return n.table.Do(side, lockstep.Answer{Lane: c.lane, Kind: offer.Kind})
	case "claim":
		return n.claim(side, c)
	case "aim":
		return n.aim(side, c.rest)
	case "board":
		n.showBoard()
	case "moves":
		n.sayf("%s", strings.Trim(fmt.Sprint(lane.Ply.Step.Next.Legal(side)), "[]"))
	case "hint":
		action, err := n.table.Hint(ctx, n.view, c.lane)
		if err == nil {
			n.sayf("Try %s.", action)
		}
		return err
	default:
		if n.draft != nil {
			return n.arrange(c.rest)
		}
		action, err := n.parse(side, c)
		if err != nil {
			return err
		}
		n.focus = c.lane
		return n.table.Do(side, lockstep.Act{Lane: c.lane, Action: action, After: lane.Ply})
	}
	return nil
}

func (n *seat) parse(side engine.Side, c command) (engine.Action, error) {
	if err := c.typed.Unplaced(); err != nil {
		return "", err
	}
	act, err := c.typed.Act(n.view.Lanes[c.lane].Ply, side)
	if errors.Is(err, prompt.ErrNotYourTurn) {
		return "", fmt.Errorf("it is %s's turn%s (type help for the commands)", side.Other().Title(), n.on(c.lane))
	}
	return act.Action, err
}

func (n *seat) claim(side engine.Side, c command) error {
	if c.rest == "" && len(n.view.Claimable()) > 0 {
		return n.table.ClaimWins(side)
	}
	if !n.view.Lanes[c.lane].CanAct[side] {
		return n.table.Do(side, lockstep.ClaimWin{Lane: c.lane})
	}
	claim := lockstep.ClaimDraw{Lane: c.lane}
	if c.rest != "" {
		var err error
		if claim.Action, err = n.parse(side, c); err != nil {
			return err
		}
	}
	return n.table.Do(side, claim)
}
