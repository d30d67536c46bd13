package attend

import (
	"slices"
	"time"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
)

// The answers to a wish that is not granted.
var (
	ErrWaits    = message.Errorf("it waits for the organiser")
	ErrDeclined = message.Errorf("the organiser has declined")
	ErrMoved    = message.Errorf("the place has moved to another device")
)

// maxApplicants bounds what strangers can make an organiser hold.
const maxApplicants = 256

// An Applicant is a device that waits to be let in.
type Applicant struct {
	tourney.Entrant
	// Claims is the player whose place it asks for, or zero for one of its own.
	Claims lockstep.Key
	heard  time.Time
}

// Admission is the decision that lets it in.
func (a Applicant) Admission(state *tourney.Tournament) tourney.Decision {
	p, seated := state.At(a.Key)
	switch {
	case a.Claims != lockstep.Key{} && a.Claims != p.Key:
		return tourney.Decision{Move: &tourney.Move{Player: a.Claims, Device: a.Key}}
	case seated:
		return tourney.Decision{Admit: &p.Entrant}
	}
	return tourney.Decision{Admit: &a.Entrant}
}

type door struct {
	applicants []Applicant
	declined   map[lockstep.Key]bool // until they have been told
}

// Applicants lists those who are still asking, the first to come first.
func (d *door) Applicants(now time.Time) []Applicant {
	return slices.DeleteFunc(slices.Clone(d.applicants), func(a Applicant) bool { return now.Sub(a.heard) >= absentAfter })
}

// Dismiss takes an applicant off the list, who has been let in or is to be declined.
func (d *door) Dismiss(device lockstep.Key, declined bool) {
	d.applicants = slices.DeleteFunc(d.applicants, func(a Applicant) bool { return a.Key == device })
	if declined {
		d.declined[device] = true
	}
}

func (d *door) hold(a Applicant) {
	d.applicants = d.Applicants(a.heard)
	if i := slices.IndexFunc(d.applicants, func(other Applicant) bool { return other.Key == a.Key }); i >= 0 {
		d.applicants[i] = a
	} else if len(d.applicants) < maxApplicants {
		d.applicants = append(d.applicants, a)
	}
}

// Wished gives the decision that would grant a visit's wish, or nil if that needs none.
func (d *door) Wished(state *tourney.Tournament, from lockstep.Key, v Visit, now time.Time) (*tourney.Decision, error) {
	name := lockstep.PlainText(v.Name, lockstep.MaxName)
	switch p, _ := state.At(from); {
	case v.Wish == ToEnter:
		return d.enter(state, Applicant{tourney.Entrant{Key: from, Name: name}, v.Claims, now})
	case state.Over:
	case v.Wish == ToWithdraw && !p.Withdrawn:
		return &tourney.Decision{Withdraw: &p.Key}, nil
	case v.Wish == noWish && name != "" && p.Key == from && p.MayBecome(name):
		return &tourney.Decision{Rename: &tourney.Entrant{Key: from, Name: name}}, nil
	}
	return nil, nil
}

func (d *door) enter(state *tourney.Tournament, a Applicant) (*tourney.Decision, error) {
	p, seated := state.At(a.Key)
	_, known := state.Player(a.Key)
	admission := a.Admission(state)
	moves := admission.Move != nil
	switch {
	case !moves && !p.Withdrawn:
		d.Dismiss(a.Key, false)
		return nil, nil
	case d.declined[a.Key]:
		delete(d.declined, a.Key)
		return nil, ErrDeclined
	case !moves && known && !seated:
		return nil, ErrMoved
	}
	if err := state.Allows(admission); err != nil {
		return nil, err
	}
	if (moves || state.Approval) && a.Key != state.Chair {
		d.hold(a)
		return nil, ErrWaits
	}
	return &admission, nil
}
