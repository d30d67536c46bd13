package term

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/attend"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
	"rookery/ui/internal/tournament"
	"rookery/ui/internal/wait"
)

const playerHelp = "Between games, type ready, pause, standings, withdraw or quit. A deputy may type takeover."

// An attendee is this program in a tournament.
type attendee struct {
	announcer
	network *services.Online
	entry
	prompts bool // a person says when they are ready for the next game
	entered bool
	unready context.CancelFunc // ends the wait for the next game
}

// An entry is how this program takes part.
type entry struct {
	player *table.Player // nil if it does not play
	as     string        // names the player whose place it asks for, if that is not its own
}

type seating struct {
	match lockstep.MatchID
	err   error
}

// attend runs until the tournament is over, or the player has left it.
func (c *console) attend(
	ctx context.Context, network *services.Online, t *tournament.Tournament, e entry,
) error {
	c.tournament = t
	a := &attendee{announcer: announcer{console: c}, network: network, entry: e, unready: func() {}}
	a.prompts = e.player != nil && !e.player.Computer && isTerminal(c.in)
	err := a.run(ctx)
	if state := t.State(); state != nil && (err == nil || errors.Is(err, attend.ErrWithdrawn)) {
		if organiser, err := t.Organiser(); err == nil {
			organiser.AwaitFarewells(ctx)
		}
		a.catchUp(t, network)
		c.tellStandings(t.State(), "standings")
	}
	return err
}

// enter waits for the field, if it has to find a player there.
func (a *attendee) enter() error {
	t := a.tournament
	switch {
	case a.entered || a.player == nil:
		return nil
	case a.as == "":
		t.Enter(*a.player)
	case t.State() == nil:
		return nil
	default:
		place, err := findEntrant(t.State(), a.as)
		if err != nil {
			return err
		}
		t.EnterAs(place.Key, *a.player)
	}
	a.entered = true
	return nil
}

// readsLines is false for a script that plays, whose lines are the moves of its next game unless it has paused.
func (a *attendee) readsLines() bool {
	return a.player == nil || a.player.Computer || a.prompts || a.pausing
}

func (a *attendee) run(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var seated <-chan seating
	for t, ended := a.tournament, false; a.failure == nil; {
		changed := t.Changed()
		if err := a.enter(); err != nil {
			return err
		}
		a.catchUp(t, a.network)
		if a.told != nil && a.told.Over {
			return nil
		}
		if a.entered && !t.Plays() && !t.Organising() {
			return a.awaitWithdrawal(ctx, t)
		}
		if t.Plays() && a.entered && a.player != nil && !a.pausing && seated == nil {
			seated = a.awaitMatch(ctx)
		}
		var lines <-chan string
		if !ended && a.readsLines() && a.told != nil {
			lines = a.lines()
		}
		var err error
		select {
		case <-ctx.Done():
			return errors.New("interrupted; go on with: rookery-cli resume")
		case <-changed:
		case <-time.After(time.Second):
		case s := <-seated:
			seated, err = nil, a.sit(ctx, s)
		case line := <-lines:
			if ended = line == ""; !ended {
				err = a.obey(line)
			}
		}
		if err != nil {
			return err
		}
	}
	return a.failure
}

func (a *attendee) awaitMatch(ctx context.Context) <-chan seating {
	seated := make(chan seating, 1)
	ctx, cancel := context.WithCancel(ctx)
	a.unready = cancel
	go func() {
		defer cancel()
		id, err := a.tournament.NextMatch(ctx)
		seated <- seating{id, err}
	}()
	return seated
}

func (a *attendee) sit(ctx context.Context, s seating) error {
	t := a.tournament
	switch {
	case errors.Is(s.err, attend.ErrWithdrawn) && a.told != nil && a.told.IsOfficer(a.opened.Key()):
		a.player = nil
		return nil
	case errors.Is(s.err, attend.ErrWithdrawn) && t.Plays():
		return fmt.Errorf("%w; rookery-cli tourney join asks for a place again", s.err)
	case s.err != nil:
		// The loop sees the cause for itself.
		return nil
	}
	a.catchUp(t, a.network)
	table, err := a.network.Open(s.match, table.Options{Player: a.player})
	if err != nil {
		return err
	}
	playing, stop := wait.While(ctx, t.Changed, func() bool { return !t.Overruled(table.View()) })
	defer stop()
	err = a.play(playing, table)
	overruled := t.Overruled(table.View())
	if err != nil && overruled {
		a.sayf("The organiser has settled this game.")
		err = nil
	} else if err != nil {
		err = fmt.Errorf("%w; go on with: rookery-cli resume", cmp.Or(errors.Unwrap(err), err))
	}
	// An arena goes straight on, unless the person may have left the keyboard.
	a.pausing = a.pausing || a.prompts && (t.State().Format != tourney.Arena || overruled)
	if a.pausing && err == nil && t.Plays() {
		a.sayf("Type ready when you are, for the next game.")
	}
	return err
}

// withdraw resigns the match, and leaves the tournament that it belongs to.
func (n *seat) withdraw(side engine.Side) error {
	if n.tournament == nil {
		return errors.New("this match is not part of a tournament: type resign or quit")
	}
	err := n.table.Do(side, lockstep.Resign{})
	n.tournament.Withdraw()
	return err
}

// pause takes effect after the match.
func (n *seat) pause() error {
	if n.tournament == nil {
		return errors.New("this match is not part of a tournament: type quit to leave it for now")
	}
	n.pausing = true
	n.sayf("You will not be paired again until you type ready.")
	return nil
}

// obey fails only if the tournament is to be left.
func (a *attendee) obey(line string) error {
	t := a.tournament
	var err error
	word, rest := splitWord(line)
	if order, known := orders[word]; known && (t.Organising() || word != "pause") {
		if err := a.order(order, rest); err != nil {
			a.complain(err)
		}
		return nil
	}
	switch word {
	case "quit":
		return errors.New("left the tournament; go on with: rookery-cli resume")
	case "ready":
		a.pausing = false
	case "pause", "away":
		a.pausing = true
		a.unready()
	case "takeover":
		err = t.TakeOver()
	case "standings":
		a.tellStandings(a.told, "table")
	case "withdraw":
		t.Withdraw()
	case "help", "?":
		a.sayf("%s", map[bool]string{false: playerHelp, true: organiserHelp}[t.Organising()])
	default:
		err = fmt.Errorf("no game is being played, so %.40q is skipped (type help for the commands)", line)
	}
	if err != nil {
		a.complain(err)
	}
	return nil
}
