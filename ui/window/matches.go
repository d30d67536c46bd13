package window

import (
	"context"
	"slices"
	"time"

	"rookery/lockstep"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

// computerPace lets the player's own move finish sliding before the reply comes.
const computerPace = 400 * time.Millisecond

// chosen checks the current choice for a game and an opponent, and remembers it for Play now.
func (s *shell) chosen(game string, opponent app.Opponent) (lockstep.Conditions, bool) {
	s.chooseGame(game)
	s.choice.Opponent = opponent
	conditions, err := s.choice.Conditions()
	if err != nil {
		s.report(err)
		return conditions, false
	}
	s.problem = nil
	s.change(func(settings *app.Settings) { settings.Last = s.choice })
	return conditions, true
}

func (s *shell) chooseGame(game string) {
	if s.choice.Game != game {
		s.choice.Game, s.choice.Options, s.choice.Position = game, nil, ""
	}
}

func (s *shell) start(game string, opponent app.Opponent) {
	conditions, ok := s.chosen(game, opponent)
	switch {
	case !ok:
	case opponent == app.Nearby:
		s.pair(conditions)
		s.show(lobbyTab)
	case opponent == app.ByInvite:
		s.invite(conditions)
		s.show(inviteTab)
	case opponent == app.OnThisDevice:
		conditions.Colour = lockstep.HostIsWhite
		s.startLocal(conditions, [2]app.Player{})
	default:
		s.startLocal(conditions, [2]app.Player{lockstep.Guest: s.computer()})
	}
}

func (s *shell) startLocal(conditions lockstep.Conditions, players [2]app.Player) {
	create := func() func() {
		id, err := s.home.NewLocal(s.ctx, conditions, players[lockstep.Host], players[lockstep.Guest])
		return func() {
			s.report(err)
			if err == nil {
				s.openLocal(id, nil)
			}
		}
	}
	if players[lockstep.Guest].Engine == "" {
		create()()
	} else if !s.auditioning {
		s.auditioning = true
		s.background(func() func() {
			then := create()
			return func() {
				s.auditioning = false
				if s.match == nil || !s.match.underWayOnline() {
					then()
				}
			}
		})
	}
}

// openLocal gives an outside engine's seat to the heir, if there is one.
func (s *shell) openLocal(id lockstep.MatchID, heir *app.Player) {
	table, err := s.home.OpenLocal(id, app.TableConfig{Pace: computerPace, Player: heir})
	if err != nil {
		s.report(err)
		return
	}
	s.showTable(table)
}

// open goes on with a stored match, or replays it if it is over.
func (s *shell) open(summary app.Summary) {
	switch {
	case summary.Damaged():
		s.fetchBack(summary)
	case summary.Result.Over() || summary.Details.Imported:
		record, _, err := s.home.Record(summary.ID)
		s.report(err)
		if err == nil {
			s.showMatch(newReplay(s, record.View(), summary))
		}
	case summary.Local():
		s.openLocal(summary.ID, new(s.engineHeir()))
	default:
		s.onNetworkOf(summary, func() { s.openOnline(summary.ID) })
	}
}

// fetchBack opens a damaged match once it has been mended here, or has come back from its opponent.
func (s *shell) fetchBack(damaged app.Summary) {
	s.background(func() func() {
		mended, remains := s.home.Mend(damaged.ID), s.home.Remains(damaged.ID)
		summary, _ := s.home.Find(damaged.ID.String())
		return func() {
			switch {
			case mended && summary.Problem == nil:
				s.open(summary)
			case remains.Local() || remains.Details.Imported:
				s.report(damaged.Problem)
			default:
				s.seek("The match is damaged. Asking your opponent for it…", func(ctx context.Context, network *app.Network, _ app.Player) (lockstep.MatchID, error) {
					return network.Recover(ctx, damaged.ID)
				})
			}
		}
	})
}

func (s *shell) openOnline(id lockstep.MatchID) {
	s.seek("Opening the match…", func(context.Context, *app.Network, app.Player) (lockstep.MatchID, error) { return id, nil })
}

// reopenLatest goes back to the match that was open when the program last stopped.
func (s *shell) reopenLatest() {
	s.background(func() func() {
		unsettled, _ := s.ownUnsettled() // the Play screen reports a failure
		i := slices.IndexFunc(unsettled, func(m app.Summary) bool { return m.Problem == nil && !m.Result.Over() && !m.Details.PutAside })
		if len(unsettled) > 0 && unsettled[0].Damaged() && s.home.Remains(unsettled[0].ID).MayBeUnderWay() {
			i = 0
		}
		joining, interrupted := app.Interrupted(s.home.Dir)
		return func() {
			switch {
			case s.hasPlayed || s.search != nil:
			case interrupted:
				s.seek("Reaching the host…", func(ctx context.Context, network *app.Network, _ app.Player) (lockstep.MatchID, error) {
					return network.Rejoin(ctx, joining)
				})
			case i >= 0:
				s.open(unsettled[i])
			}
		}
	})
}

func (s *shell) showTable(table *app.Table) {
	s.cancelSearch()
	if !table.Local() {
		s.declineAll()
	}
	s.showMatch(newLiveMatch(s, table))
}

// spectate leaves any search running, so that a player can watch while waiting.
func (s *shell) spectate(live app.LiveMatch) {
	network := s.network()
	s.background(func() func() {
		table, err := live.Watch(s.ctx, network)
		return func() {
			s.report(err)
			switch {
			case err != nil:
			case s.match != nil:
				s.workers.Go(table.Close)
			default:
				s.showMatch(newLiveMatch(s, table))
			}
		}
	})
}

func (s *shell) showMatch(m *matchScreen) {
	if s.match != nil {
		s.leaveMatch()
	}
	s.closeProjector()
	s.match, s.hasPlayed = m, true
	s.fill(m.content)
	m.begin()
}

func (s *shell) leaveMatch() {
	if s.match.underWay() {
		s.match.table.PutAside()
	}
	s.match.close()
	s.match = nil
}

// leaveTo closes the match first, so that the next screen reads what it left.
func (s *shell) leaveTo(t tab) {
	s.leaveMatch()
	s.fill(s.frame)
	s.show(t)
}

// confirmLeaving asks first if a match with clocks is under way.
func (s *shell) confirmLeaving(leave func()) {
	m := s.match
	if m == nil || !m.underWay() || m.watching() || !m.view.Terms.Conditions.Time.Timed() {
		leave()
		return
	}
	warning := "The clocks go on running, and after a minute your opponent may claim the win."
	if m.table.Local() {
		warning = "The clocks stop until you come back to it."
	}
	s.ask("Leave the match?", look.Body(warning), plain("Stay", func() {}), plain("Leave", leave))
}
