package tourney

import (
	"unicode/utf8"

	"rookery/engine/message"
	"rookery/lockstep"
)

// Controls are what the chair may switch at any time.
type Controls struct {
	_        struct{} `cbor:",toarray"`
	OnPress  bool     // a round waits for the chair, and so does the end
	Approval bool     // so does whoever asks to enter
	Paused   bool     // nothing is drawn, nobody is late, and an arena's clock stands
	Silent   bool     // attendees do not chat
}

// MaxAnnouncement is in characters.
const MaxAnnouncement = 200

// An Announcement stands until the next one. An empty one takes it down.
type Announcement struct {
	_    struct{} `cbor:",toarray"`
	Text string   // as given; show it through lockstep.PlainText
}

func (t *Tournament) announce(a Announcement) error {
	if utf8.RuneCountInString(a.Text) > MaxAnnouncement {
		return message.Errorf("an announcement has at most %d characters", MaxAnnouncement)
	}
	t.Announcement = a
	return nil
}

// A Leave keeps a player out of the next round, or out of an arena until it is lifted.
type Leave uint8

// The leaves.
const (
	NoLeave Leave = iota
	SitsOut       // for no points; in a round robin the game is made up at the end
	HalfBye
)

// Grants reports that a format has such a leave.
func (f Format) Grants(l Leave) bool {
	return l <= SitsOut && f != Knockout || l == HalfBye && f == Swiss
}

func (l Leave) points() Points {
	if l == HalfBye {
		return halfPoint
	}
	return 0
}

// A Rest is one player's leave.
type Rest struct {
	_      struct{} `cbor:",toarray"`
	Player lockstep.Key
	Leave  Leave
}

func (t *Tournament) rest(r Rest) error {
	switch p, _ := t.Player(r.Player); {
	case p.Withdrawn:
		return errNotIn
	case r.Leave == HalfBye && !t.Format.Grants(HalfBye):
		return message.Errorf("only a Swiss has half-point byes")
	case !t.Format.Grants(r.Leave):
		return message.Errorf("nobody can sit out a round of a knockout: pause it")
	}
	t.change(func(p *Player) { p.Leave = r.Leave }, r.Player)
	return nil
}

func (t *Tournament) extend(by int) error {
	switch {
	case t.Format == Knockout:
		return message.Errorf("a knockout's rounds follow from its players")
	case t.Format == Arena && (by < 0 || by > maxMinutes-t.Minutes-t.Extra):
		return message.Errorf("an arena lasts 1 to %d minutes", maxMinutes)
	case t.Format != Arena && (by < 0 || by > maxRounds-t.Planned()):
		return message.Errorf("a tournament has 1 to %d rounds", maxRounds)
	}
	planned := t.Planned()
	t.Extra += by
	if t.Format != Arena && t.Planned() == planned {
		return message.Errorf("no round can be added, as everybody will have met")
	}
	return nil
}
