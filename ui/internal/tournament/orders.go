package tournament

import (
	"crypto/rand"
	"time"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/attend"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/wait"
)

// decide signs what the organiser has chosen, once no player is likely to hold more of the chain.
func (o *Organiser) decide(choose func(*tourney.Tournament) (tourney.Decision, error)) error {
	o.chain.Lock()
	defer o.chain.Unlock()
	for !o.machine.MaySign(o.state(), time.Now()) {
		if o.state() == nil || o.ctx.Err() != nil || !o.inChair() {
			return message.Errorf("the tournament has yet to come back from its players")
		}
		o.chain.Unlock()
		wait.Sleep(o.ctx, revisitAfter/4)
		o.chain.Lock()
	}
	d, err := choose(o.state())
	if err != nil {
		return err
	}
	defer o.propose()
	return o.sign(d)
}

// order signs decisions with nothing in between.
func (o *Organiser) order(decisions ...tourney.Decision) error {
	return o.decide(func(*tourney.Tournament) (tourney.Decision, error) {
		last := len(decisions) - 1
		for _, d := range decisions[:last] {
			if err := o.sign(d); err != nil {
				return d, err
			}
		}
		return decisions[last], nil
	})
}

// Start begins the next round, with the draw that is proposed.
func (o *Organiser) Start() error { return o.decide(o.draft.Start) }

// Swap has two players of the proposed draw change places, or colours if they meet.
func (o *Organiser) Swap(a, b lockstep.Key) error {
	o.chain.Lock()
	defer o.chain.Unlock()
	if o.state() == nil {
		return errNotOrganiser
	}
	defer o.propose()
	return o.draft.Swap(o.state(), a, b)
}

// Control changes the switches.
func (o *Organiser) Control(change func(*tourney.Controls)) error {
	return o.decide(func(state *tourney.Tournament) (tourney.Decision, error) {
		controls := state.Controls
		change(&controls)
		return tourney.Decision{Controls: &controls}, nil
	})
}

// Extend adds rounds, or minutes to an arena.
func (o *Organiser) Extend(by int) error { return o.order(tourney.Decision{Extend: by}) }

// Grant gives a player leave, or takes that back.
func (o *Organiser) Grant(player lockstep.Key, leave tourney.Leave) error {
	return o.order(tourney.Decision{Rest: &tourney.Rest{Player: player, Leave: leave}})
}

// Announce shows a text to every attendee. An empty one takes the last down.
func (o *Organiser) Announce(text string) error {
	// One character too many is kept, so that it is refused and not cut.
	return o.order(tourney.Decision{Announce: &tourney.Announcement{Text: lockstep.PlainText(text, tourney.MaxAnnouncement+2)}})
}

// Enrol enters a player who has no device. The rating may be 0.
func (o *Organiser) Enrol(name string, rating tourney.Rating) error {
	e := tourney.Entrant{Name: lockstep.PlainText(name, lockstep.MaxName+2)}
	if e.Name == "" {
		return message.Errorf("a player needs a name")
	}
	rand.Read(e.Key[:])
	decisions := []tourney.Decision{{Enrol: &e}}
	if rating != 0 {
		decisions = append(decisions, rated(e.Key, rating))
	}
	return o.order(decisions...)
}

func rated(player lockstep.Key, rating tourney.Rating) tourney.Decision {
	return tourney.Decision{Rate: []tourney.Seeding{{Player: player, Rating: rating, ByHand: true}}}
}

// Rate seeds a player by another rating than the leaderboard's.
func (o *Organiser) Rate(player lockstep.Key, rating tourney.Rating) error {
	return o.order(rated(player, rating))
}

// Move takes a player to a device, or with a zero key to a wooden board. Whoever had entered at that device gives way.
func (o *Organiser) Move(player, device lockstep.Key) error {
	return o.order(tourney.Decision{Move: &tourney.Move{Player: player, Device: device}})
}

// Admit lets an applicant in.
func (o *Organiser) Admit(a attend.Applicant) error {
	return o.decide(func(state *tourney.Tournament) (tourney.Decision, error) {
		o.step(func(time.Time) { o.machine.Dismiss(a.Key, false) })
		return a.Admission(state), nil
	})
}

// Decline turns an applicant down, who may ask again unless blocked.
func (o *Organiser) Decline(a attend.Applicant) {
	o.chain.Lock()
	defer o.chain.Unlock()
	o.step(func(time.Time) { o.machine.Dismiss(a.Key, true) })
	o.chain.changed.Fire()
}

// Readmit brings back a player who was withdrawn.
func (o *Organiser) Readmit(player tourney.Player) error {
	return o.order(tourney.Decision{Admit: &player.Entrant})
}

// NameDeputy names the device that may take the chair, or with a zero key none.
func (o *Organiser) NameDeputy(device lockstep.Key) error {
	return o.order(tourney.Decision{Deputy: &device})
}

// Rule gives a game of any round a score, whatever its record says. Undecided takes a ruling back.
func (o *Organiser) Rule(board tourney.Board, score tourney.Score) error {
	return o.decide(func(state *tourney.Tournament) (d tourney.Decision, err error) {
		o.step(func(time.Time) { d, err = o.machine.Rule(state, board, score) })
		return d, err
	})
}

// Replay has a game of the current round played anew. Its first match then counts for nothing.
func (o *Organiser) Replay(board tourney.Board) error {
	return o.order(tourney.Decision{Replay: &board})
}

// Remove withdraws a player, who may enter again unless blocked.
func (o *Organiser) Remove(player lockstep.Key) error {
	return o.order(tourney.Decision{Withdraw: &player})
}

// Finish ends the tournament as it stands.
func (o *Organiser) Finish() error { return o.order(tourney.Decision{End: true}) }
