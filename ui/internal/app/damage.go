package app

import (
	"errors"
	"io/fs"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/p2p"
)

// isDamage tells a file whose bytes are wrong from one that cannot be opened, or that a later version wrote.
func isDamage(err error) bool {
	return err != nil && !errors.As(err, new(*fs.PathError)) && !errors.Is(err, lockstep.ErrUnsupported)
}

// Damaged reports that the match's file is spoilt, so that mending it or a copy of its record could bring it back.
func (s Summary) Damaged() bool { return isDamage(s.Problem) }

// Remains gives what can still be told of a damaged match. Its details and terms are empty if they are lost too,
// but for the network, which is then the one that the home was last on.
func (l *Library) Remains(id lockstep.MatchID) Summary {
	stored, _, _ := l.archive.Salvage(id) // then nothing remains
	s := Summary{ID: id, Details: stored.Details}
	if record, _, err := lockstep.Rebuild(games.Lookup, stored.Items); err == nil && record.View().ID == id {
		s.Terms = record.View().Terms
	}
	if d, last := &s.Details, readAddresses(l.dir).Last; d.Players == [2]string{} && !d.Imported && last != nil {
		d.Network, d.Listen, d.Relays, d.Bootstrap, d.Room = string(last.Mode), last.Listen, last.Relays, last.Bootstrap, string(last.Room)
	}
	return s
}

// Mend repairs a damaged match if nothing of it has been lost, and reports whether the match is now sound.
func (h *Home) Mend(id lockstep.MatchID) bool {
	return h.replaceDamaged(id, func(remains archive.Stored, whole bool) (archive.Stored, error) {
		if !whole {
			return remains, errors.New("a part of it is lost")
		}
		_, err := replay(id, remains.Items)
		return remains, err
	}) == nil
}

// rebuild makes a damaged match anew from a copy of its record, and from whatever is left of its own.
func (h *Home) rebuild(record *lockstep.Record) error {
	v := record.View()
	if h.Mend(v.ID) {
		return h.addToMended(record)
	}
	return h.replaceDamaged(v.ID, func(s archive.Stored, _ bool) (_ archive.Stored, err error) {
		seat := seatOf(v.Terms, h.Key())
		s.Details = h.Remains(v.ID).Details
		s.Details.Settled = false
		switch {
		case v.Terms.Players[seat].Key != h.Key() || s.Details.Imported:
			s.Details = importedDetails(s.Details.Fetched || !s.Details.Imported)
		case s.Details.Players == [2]string{}:
			token := p2p.NewToken()
			if v.Terms.Pairing != nil {
				token = pairingToken(v.Terms.Pairing)
			}
			s.Details.Token, s.Details.Players[seat] = boundToken(v.Terms.Players[lockstep.Host].Key, token), Player{}.String()
		}
		_, s.Items, err = lockstep.Rebuild(games.Lookup, s.Items, record)
		return s, err
	})
}

func (h *Home) addToMended(record *lockstep.Record) error {
	id := record.View().ID
	switch held, details, err := h.Record(id); {
	case err != nil || !held.Merge(record):
		return err
	case details.Imported:
		return h.archive.Replace(id, archive.Stored{Items: held.Items(), Details: details})
	}
	return h.mergeOwn(record)
}

// replaceDamaged keeps the damaged file beside the new one.
func (h *Home) replaceDamaged(id lockstep.MatchID, remake func(remains archive.Stored, whole bool) (archive.Stored, error)) error {
	h.tables.opening.Lock()
	defer h.tables.opening.Unlock()
	if _, _, err := h.Record(id); !isDamage(err) {
		return err
	}
	if h.tables.find(id) != nil {
		return errors.New("the match is open, and is mended once it is closed")
	}
	remains, whole, err := h.archive.Salvage(id)
	if err != nil {
		return err
	}
	stored, err := remake(remains, whole)
	if err != nil {
		return err
	}
	if err := archive.KeepCopy(h.archive.Path(id)); err != nil {
		return err
	}
	defer h.tables.tell(id)
	return h.archive.Replace(id, stored)
}

// MayBeUnderWay reports that nothing in a damaged match's remains says that it had been closed for good.
func (s Summary) MayBeUnderWay() bool { return !s.Details.PutAside && !s.Details.Settled }
