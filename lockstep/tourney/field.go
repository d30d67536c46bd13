package tourney

import (
	"slices"
	"unicode/utf8"

	"rookery/engine/message"
	"rookery/lockstep"
)

// An Entrant is a player's key and name.
type Entrant struct {
	_    struct{} `cbor:",toarray"`
	Key  lockstep.Key
	Name string // as given; show it through Label or lockstep.PlainText
}

// Label is the name and fingerprint.
func (e Entrant) Label() string { return lockstep.Label(e.Name, e.Key) }

// A Player is a person who has been admitted. The key stays when they move, and is that of their first device, if any.
type Player struct {
	Entrant
	Device    lockstep.Key // zero if they have none
	Withdrawn bool
	Leave     Leave
	Rating    Rating // 0 if they have none

	ratedByHand, drawn bool
	renamed            int
}

// HasDevice is false of a player whose games are all played over the board.
func (p Player) HasDevice() bool { return p.Device != lockstep.Key{} }

// maxRenames keeps a player from filling the chain.
const maxRenames = 50

// MayBecome reports that a name would be a new one, and that the player can still change.
func (p Player) MayBecome(name string) bool {
	return name != p.Name && !p.Withdrawn && p.renamed < maxRenames
}

func (t *Tournament) index(key lockstep.Key) int {
	return slices.IndexFunc(t.Field, func(p Player) bool { return p.Key == key })
}

// Player finds somebody who has been admitted. Anybody else counts as withdrawn.
func (t *Tournament) Player(key lockstep.Key) (_ Player, admitted bool) {
	if i := t.index(key); i >= 0 {
		return t.Field[i], true
	}
	return Player{Entrant: Entrant{Key: key}, Withdrawn: true}, false
}

// At finds who plays at a device. Nobody counts as withdrawn, and has no key. The tournament may be nil.
func (t *Tournament) At(device lockstep.Key) (_ Player, seated bool) {
	if t != nil {
		for _, p := range t.Field {
			if p.Device == device && p.HasDevice() {
				return p, true
			}
		}
	}
	return Player{Withdrawn: true}, false
}

// change copies the field, which earlier states share.
func (t *Tournament) change(edit func(*Player), keys ...lockstep.Key) {
	t.Field = slices.Clone(t.Field)
	for _, key := range keys {
		edit(&t.Field[t.index(key)])
	}
}

var (
	errLongName = message.Errorf("a name is longer than %d characters", lockstep.MaxName)
	errNotIn    = message.Errorf("that player is not in the tournament")
)

func (t *Tournament) admit(e Entrant) error {
	p, known := t.Player(e.Key)
	if !known {
		return t.add(Player{Entrant: e, Device: e.Key})
	}
	if !p.Withdrawn {
		return message.Errorf("%s has already joined", e.Label())
	}
	t.change(func(p *Player) { p.Withdrawn = false }, e.Key)
	return nil
}

func (t *Tournament) enrol(e Entrant) error { return t.add(Player{Entrant: e}) }

func (t *Tournament) add(p Player) error {
	switch _, taken := t.At(p.Key); {
	case utf8.RuneCountInString(p.Name) > lockstep.MaxName:
		return errLongName
	case taken || t.index(p.Key) >= 0 || p.Key == lockstep.Key{}:
		return message.Errorf("%s has already joined", p.Label())
	case t.Format == Knockout && len(t.Played) > 0:
		return ErrStarted
	case len(t.Field) == maxPlayers:
		return ErrFull
	}
	t.Field = append(slices.Clip(t.Field), p)
	return nil
}

// A Move takes a player to another device, or with none to a wooden board.
type Move struct {
	_              struct{} `cbor:",toarray"`
	Player, Device lockstep.Key
}

// move also brings back a player who was withdrawn, as one whose device has died often is.
func (t *Tournament) move(m Move) error {
	switch p, known := t.Player(m.Player); {
	case !known:
		return errNotIn
	case p.Device == m.Device:
		return message.Errorf("%s plays there already", p.Label())
	}
	// Whoever is at the device gives way. That is mostly the same person, who has entered again as a stranger.
	if other, taken := t.At(m.Device); taken && other.drawn {
		t.change(func(p *Player) { p.Device, p.Withdrawn, p.Leave = lockstep.Key{}, true, NoLeave }, other.Key)
		t.reseat(other.Key)
	} else if taken {
		t.Field = slices.DeleteFunc(slices.Clone(t.Field), func(p Player) bool { return p.Key == other.Key })
	}
	t.change(func(p *Player) { p.Device, p.Withdrawn = m.Device, false }, m.Player)
	t.reseat(m.Player)
	return nil
}

// reseat begins a player's open game anew, since only its two devices can go on with a match.
func (t *Tournament) reseat(player lockstep.Key) {
	if g, paired := t.GameOfPlayer(player); paired && g.Open() {
		t.replace(t.anew(g))
	}
}

func (t *Tournament) rename(e Entrant) error {
	p, _ := t.Player(e.Key)
	switch {
	case utf8.RuneCountInString(e.Name) > lockstep.MaxName:
		return errLongName
	case !p.MayBecome(e.Name):
		return message.Errorf("that player cannot take that name")
	}
	t.change(func(p *Player) { p.Entrant, p.renamed = e, p.renamed+1 }, e.Key)
	return nil
}

func (t *Tournament) withdraw(key lockstep.Key) error {
	t.Field = slices.Clone(t.Field)
	switch i := t.index(key); {
	case i < 0 || t.Field[i].Withdrawn:
		return errNotIn
	case len(t.Played) == 0:
		t.Field = slices.Delete(t.Field, i, i+1)
	default:
		t.Field[i].Withdrawn, t.Field[i].Leave = true, NoLeave
	}
	return nil
}

// Active counts the players who have not withdrawn.
func (t *Tournament) Active() (count int) {
	for _, p := range t.Field {
		if !p.Withdrawn {
			count++
		}
	}
	return count
}
