package term

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/session"
	"rookery/ui/internal/boardwords"
	"rookery/ui/internal/formation"
	"rookery/ui/internal/library"
	"rookery/ui/internal/table"
)

const (
	// answerAfter is how long an offer stands before a piped answer is taken out of turn. A script that offers and
	// then moves is quicker, so its opponent's lines keep their order.
	answerAfter = time.Second
	// resyncPatience is how long piped input waits on its turn for the opponent, who may hold later moves.
	resyncPatience = 5 * time.Second
)

// A seat is a narrator with a table to act at.
type seat struct {
	*narrator
	table *table.Table
}

func (c *console) newSeat(t *table.Table) *seat {
	s := &seat{c.newNarrator(t, t.Game, t.Seats), t}
	s.prompting = isTerminal(c.in)
	return s
}

func (n *seat) catchUp() {
	n.narrator.catchUp()
	n.takeDraft()
	n.redraw()
}

func (n *seat) takeDraft() {
	draft := n.draft
	if n.draft = formation.InHand(n.table, n.view, draft); n.draft != nil && !n.prompting {
		// A script has nobody to hand over to.
		n.draft.Ready()
	}
	if n.draft != draft {
		n.drawn = nil
	}
}

// finish adds what the match has done to the player's rating and score.
func (n *seat) finish() {
	var aftermath library.Aftermath
	if !n.table.Local() {
		aftermath = n.opened.Library.Aftermath(n.view)
		if n.view.Report != "" {
			n.complain(errors.New("the two programs disagree; the report is in " + n.table.ReportPath))
		}
		n.emitAftermath(n.game.Name, aftermath)
	}
	n.narrator.finish()
	if words := aftermath.Words(); words != "" {
		n.sayf("%s", words)
	}
	if !n.view.Delivered {
		n.sayf("Your opponent may lack the end. It is handed over when you next meet, or by: rookery-cli resume %s",
			n.view.ID.Short())
	}
}

// play shows a match and takes the person's lines until it ends, and then closes the table.
func (c *console) play(ctx context.Context, table *table.Table) error {
	return c.narrate(ctx, table, table.Close)
}

// narrate calls settle before it tells the end. The table is closed if the match is left unfinished.
func (c *console) narrate(ctx context.Context, t *table.Table, settle func()) error {
	n := c.newSeat(t)
	err := n.run(ctx)
	settle()
	if !t.View().Result.Over() {
		t.Close()
	}
	// The wait for the opponent may have brought a crossing entry or another result.
	n.catchUp()
	if n.view.Result.Over() {
		n.finish()
		return nil
	}
	if n.slow() && (errors.Is(err, errQuit) || errors.Is(err, errInputEnded)) {
		return errByPost
	}
	// A restored backup, or a claim that lapses, can end a match that the opponent then shows to go on.
	err = cmp.Or(err, errors.New("the opponent's record shows that the match is not over"))
	if table.EngineFailed(err) {
		return fmt.Errorf("%w; go on with: rookery-cli resume %s, and add --player to seat another", err, n.view.ID.Short())
	}
	return fmt.Errorf("%w; go on with: rookery-cli resume %s", err, n.view.ID.Short())
}

var errInputEnded = errors.New("the input ended before the match did")

// slow reports a match that is meant to be left, and to go on by post.
func (n *seat) slow() bool { return n.view.Terms.Conditions.Time.Slow() }

// A moment is the part of a match that decides whether a piped line is due.
type moment struct {
	ply    *lockstep.Ply
	offers int
}

func (n *seat) run(ctx context.Context) error {
	var last moment
	ended, since := false, time.Now()
	for n.failure == nil {
		changed := n.table.Changed()
		n.catchUp()
		if n.view.Result.Over() {
			return nil
		} else if n.vacated != nil {
			return n.vacated
		}
		order := command{lane: n.focus}
		if n.held != "" {
			order = n.read(n.held)
		}
		lane, side := n.lane(order.lane), n.table.Speaker(n.view, order.lane)
		if now := (moment{lane.Ply, len(lane.Offers)}); now != last {
			last, since = now, time.Now()
		}
		var lines <-chan string
		var later <-chan time.Time
		switch stood := time.Since(since); {
		case ctx.Err() != nil:
			return errors.New("interrupted")
		case side == engine.Nobody:
		case n.draft != nil && n.draft.Expired():
			if err := n.submit(n.draft.Action()); err != nil {
				return err
			}
			n.sayf("Time is up, so the formation stands as it is.")
			continue
		case n.held != "" && n.isDue(side, order, stood):
			n.held = ""
			if err := n.take(ctx, order); err != nil {
				return err
			}
			continue
		case ended && (len(n.waiting()) > 0 && n.view.Levelled || n.toMove(side) && stood >= resyncPatience):
			return errInputEnded
		case ended && n.slow() && n.view.Started() && (!n.view.Linked || stood >= resyncPatience):
			return errInputEnded
		case n.held == "" && !ended:
			lines = n.lines()
		case stood < resyncPatience:
			later = time.After(answerAfter)
		}
		var setupEnds <-chan time.Time
		if n.draft != nil && n.draft.Limited() {
			setupEnds = time.After(n.draft.Left())
		}
		select {
		case <-setupEnds:
		case <-ctx.Done():
		case <-changed:
		case <-later:
		case n.held = <-lines:
			ended = n.held == ""
		}
	}
	return n.failure
}

// lane is one of the match's boards, or nothing before the start.
func (n *narrator) lane(lane lockstep.Lane) lockstep.LaneView {
	if n.view.Started() {
		return n.view.Lanes[lane]
	}
	return lockstep.LaneView{}
}

func (n *seat) unfinished() (count int) {
	for _, lane := range n.view.Lanes {
		if !lane.Outcome.Over() {
			count++
		}
	}
	return count
}

// toMove reports that it is the side's turn somewhere, even if it may not sign a move until the opponent is reached.
func (n *narrator) toMove(side engine.Side) bool {
	return slices.ContainsFunc(n.view.Lanes, func(lane lockstep.LaneView) bool {
		turn := lane.Ply.Step.Next.Turn()
		return !lane.Outcome.Over() && lane.Kept == nil &&
			(turn == engine.TurnOf(side) || turn == engine.TurnBoth && lane.Chosen[side] == "")
	})
}

// isDue holds a piped line back until the player's turn, unless it is a way out of waiting for that turn.
// A person at a terminal may chat, offer or resign at any time.
func (n *seat) isDue(side engine.Side, c command, stood time.Duration) bool {
	lane, word := n.lane(c.lane), c.word
	switch {
	case !n.prompting && !n.view.Levelled && stood < resyncPatience &&
		!slices.Contains([]string{"resign", "quit", "abort", "claim", "withdraw"}, word):
		// The opponent may hold later moves, after which the line is meant.
		return false
	case word == "quit" && n.slow() && n.view.Started():
		return true
	case word == "withdraw":
		return n.prompting || n.toMove(side)
	case word == "claim" && c.rest == "" && !n.prompting && len(n.view.Lanes) > 1:
		// With several boards it is nearly always the player's turn on one.
		return len(n.view.Claimable()) > 0 ||
			lane.CanAct[side] && (len(lane.Ply.Step.Next.Claims()) > 0 || len(n.waiting()) == n.unfinished())
	// A finished board's turn never comes.
	case n.prompting || lane.CanAct[side] || lane.Outcome.Over():
		return true
	case c.typed.Unplaced() != nil:
		return len(n.waiting()) > 0
	case word == "resign" || word == "quit":
		return n.toMove(side)
	case word == "abort":
		return n.view.CanAbort
	case word == "claim":
		return len(n.view.Claimable()) > 0
	}
	return stood >= answerAfter &&
		slices.ContainsFunc(lane.Offers, func(o lockstep.Offer) bool { return n.answers(word, o) })
}

// take reports and skips a line that cannot be obeyed, and fails only if the match must be left.
func (n *seat) take(ctx context.Context, c command) error {
	err := n.obey(ctx, c)
	// After a failed save, the next piped line would be played in the place of this one.
	if errors.Is(err, errQuit) || errors.Is(err, session.ErrNotSaved) && !n.prompting {
		return err
	}
	if err != nil {
		n.complain(errors.New(boardwords.Named(err.Error(), n.settings.ChessNames)))
	}
	return nil
}
