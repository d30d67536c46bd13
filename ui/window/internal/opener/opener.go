// Package opener starts matches and opens stored ones, in the background, and hands them to whatever shows them.
// It draws nothing.
package opener

import (
	"context"
	"time"

	"rookery/ui/internal/uci"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/home"
	"rookery/ui/internal/library"
	"rookery/ui/internal/online"
	"rookery/ui/internal/resume"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/connection"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/match/live"
	"rookery/ui/window/internal/match/replay"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/options"
	"rookery/ui/window/internal/search"
	"rookery/ui/window/internal/thread"
)

// computerPace lets the player's own move finish sliding before the reply comes.
const computerPace = 400 * time.Millisecond

// A Stage shows what has been opened. It closes a table that it has no room for.
type Stage interface {
	Play(*table.Table)
	Watch(live.Watched)
	Replay(match.Subject)
	// Used reports that a match has been shown since the launch.
	Used() bool
}

// An Opener opens matches for every screen.
type Opener struct {
	Home       *home.Home
	Thread     *thread.Thread
	Choice     *options.Choice
	Search     *search.Search
	Connection *connection.Connection
	Internet   *connection.Internet
	Stage      Stage
	Show       func(nav.Tab)
	Report     func(error)

	// While one match is being opened, a second click opens no other.
	opening, startingEngine bool
}

// Start begins a game against an opponent, with the options that are chosen.
func (o *Opener) Start(game string, opponent home.Opponent) {
	conditions, ok := o.Choice.Confirm(game, opponent)
	switch {
	case !ok:
	case opponent == home.Nearby:
		o.Search.Pair(conditions)
		o.Show(nav.Lobby)
	case opponent == home.ByInvite:
		o.Search.Invite(conditions)
		o.Show(nav.Invite)
	case opponent == home.OnThisDevice:
		conditions.Colour = lockstep.HostIsWhite
		o.StartLocal(conditions, [2]table.Player{})
	default:
		o.StartLocal(conditions, [2]table.Player{lockstep.Guest: o.Choice.Computer()})
	}
}

// StartLocal begins a match on this device. The players are by seat.
func (o *Opener) StartLocal(conditions lockstep.Conditions, players [2]table.Player) {
	run, busy := o.Thread.InOrder, &o.opening
	if players[lockstep.Guest].Engine != "" {
		// An outside engine may be slow to start, and nothing else must wait for it.
		run, busy = o.Thread.Background, &o.startingEngine
	}
	builtIn := o.Choice.BuiltIn()
	o.once(run, busy, func() (func(), error) {
		id, err := o.Home.NewLocal(o.Thread.Context(), conditions, players[lockstep.Host], players[lockstep.Guest])
		if uci.Lacks(err) {
			id, err = o.Home.NewLocal(o.Thread.Context(), conditions, players[lockstep.Host], builtIn)
		}
		if err != nil {
			return nil, err
		}
		return o.openLocal(id, nil)
	})
}

// once runs a job unless one of its kind is running, and then shows its match or its error.
func (o *Opener) once(run func(thread.Job), busy *bool, open func() (show func(), _ error)) {
	if *busy {
		return
	}
	*busy = true
	run(func() func() {
		show, err := open()
		return func() {
			*busy = false
			o.Report(err)
			if err == nil {
				show()
			}
		}
	})
}

// openLocal gives an outside engine's seat to the player, if there is one. It runs in the background.
func (o *Opener) openLocal(id lockstep.MatchID, player *table.Player) (show func(), _ error) {
	opened, err := o.Home.Matches.OpenLocal(id, table.Options{Pace: computerPace, Player: player})
	return func() { o.Stage.Play(opened) }, err
}

// Open goes on with a stored match, or replays it if it is over.
func (o *Opener) Open(summary library.Summary) {
	switch {
	case summary.Damaged():
		o.fetchBack(summary)
	case summary.Result.Over() || summary.Details.Imported:
		o.Replay(func() (match.Subject, error) { return replay.Stored(o.Home, summary) })
	case summary.Local():
		player := o.Choice.ResumedEngine()
		o.once(o.Thread.InOrder, &o.opening, func() (func(), error) { return o.openLocal(summary.ID, &player) })
	case summary.Terms.Conditions.Time.Slow():
		o.Internet.AskFor(summary, func() { o.openSlow(summary.ID) })
	default:
		o.Internet.AskFor(summary, func() { o.Search.Open(summary.ID) })
	}
}

// openSlow leaves any search running, and needs no network.
func (o *Opener) openSlow(id lockstep.MatchID) {
	started := o.Connection.Awaited()
	o.once(o.Thread.Background, &o.opening, func() (_ func(), err error) {
		var opened *table.Table
		if network, _ := started(); network != nil {
			opened, err = network.Open(id, table.Options{})
		} else {
			opened, err = o.Home.Matches.Open(id, table.Config{})
		}
		return func() { o.Stage.Play(opened) }, err
	})
}

// OpenByID is Open for a match that has yet to be looked up.
func (o *Opener) OpenByID(id lockstep.MatchID) {
	o.Thread.Background(func() func() {
		summary, _ := o.Home.Library.Summary(id) // it says what its problem is
		return func() { o.Open(summary) }
	})
}

// Replay shows what load gives, which runs in the background.
func (o *Opener) Replay(load func() (match.Subject, error)) {
	o.once(o.Thread.InOrder, &o.opening, func() (func(), error) {
		subject, err := load()
		return func() { o.Stage.Replay(subject) }, err
	})
}

// Analyse opens the analysis board on a position, or on the game's start if the setup has none. What was played there
// from the same states before is there again.
func (o *Opener) Analyse(game games.Entry, setup engine.Setup) {
	o.Replay(func() (match.Subject, error) { return replay.Position(game, setup) })
}

// fetchBack opens a damaged match once it has been mended here, or has come back from its opponent.
func (o *Opener) fetchBack(damaged library.Summary) {
	ask := func(ctx context.Context, network *services.Online, _ table.Player) (lockstep.MatchID, error) {
		return network.Courier.Recover(ctx, damaged.ID)
	}
	o.Thread.Background(func() func() {
		mended, remains := o.Home.Matches.Mend(damaged.ID), home.Remains(o.Home.Library, damaged.ID)
		summary, _ := o.Home.Library.Find(damaged.ID.String())
		return func() {
			switch {
			case mended && summary.Problem == nil:
				o.Open(summary)
			case remains.Local() || remains.Details.Imported:
				o.Report(damaged.Problem)
			default:
				o.Search.Run(words.Say("The match is damaged. Asking your opponent for it…"), ask)
			}
		}
	})
}

// Watch leaves any search running, so that a player can watch while waiting.
func (o *Opener) Watch(m online.LiveMatch) {
	network := o.Connection.Network()
	o.Thread.Background(func() func() {
		table, err := network.Spectating.Watch(o.Thread.Context(), m)
		return func() {
			o.Report(err)
			if err == nil {
				o.Stage.Watch(table)
			}
		}
	})
}

// Resume goes back to what was open when the program last stopped, unless the player has been quicker.
func (o *Opener) Resume() {
	o.Thread.Background(func() func() {
		work, _ := resume.Find(o.Home.Library) // the Play screen reports a failure
		last, underWay := work.Of(o.Home.Key()).Unasked()
		return func() {
			switch {
			case o.Stage.Used() || o.opening || o.Search.Current() != nil:
			case work.Joining != nil:
				o.Search.Run(words.Say("Reaching the host…"),
					func(ctx context.Context, network *services.Online, _ table.Player) (lockstep.MatchID, error) {
						return network.Guest.Rejoin(ctx, *work.Joining)
					})
			case underWay:
				o.Open(last)
			}
		}
	})
}
