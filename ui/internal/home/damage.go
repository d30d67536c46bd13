package home

import (
	"log/slog"

	"rookery/engine/games"
	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/p2p"
	"rookery/ui/internal/library"
	"rookery/ui/internal/table"
)

// Remains gives what can still be told of a damaged match. Its details and terms are empty if they are lost too,
// but for the network, which is then the one that the home was last on.
func Remains(l *library.Library, id lockstep.MatchID) library.Summary {
	stored, _, _ := l.Archive.Salvage(id) // then nothing remains
	s := library.Summary{ID: id, Details: stored.Details}
	if record, _, err := lockstep.Rebuild(games.Lookup, stored.Items); err == nil && record.View().ID == id {
		s.Terms = record.View().Terms
	}
	if d, last := &s.Details, ReadAddresses(l.Dir).Last; d.Players == [2]string{} && !d.Imported && last != nil {
		last.NoteIn(d)
	}
	return s
}

// Mend repairs a damaged match if nothing of it has been lost, and reports whether the match is now sound.
func (m *Matches) Mend(id lockstep.MatchID) bool {
	return m.replaceDamaged(id, func(remains archive.Stored, whole bool) (archive.Stored, error) {
		if !whole {
			return remains, message.Errorf("a part of it is lost")
		}
		_, err := library.Replay(id, remains.Items)
		return remains, err
	}) == nil
}

// Rebuild makes a damaged match anew from a copy of its record, and from whatever is left of its own.
func (m *Matches) Rebuild(record *lockstep.Record) error {
	v := record.View()
	if m.Mend(v.ID) {
		return m.addToMended(record)
	}
	return m.replaceDamaged(v.ID, func(s archive.Stored, _ bool) (_ archive.Stored, err error) {
		seat := v.Terms.SeatOf(m.key())
		s.Details = Remains(m.library, v.ID).Details
		s.Details.Settled = false
		switch {
		case v.Terms.Players[seat].Key != m.key() || s.Details.Imported:
			s.Details = library.ImportedDetails(s.Details.Fetched || !s.Details.Imported)
		case s.Details.Players == [2]string{}:
			token := p2p.NewToken()
			if v.Terms.Pairing != nil {
				token = PairingToken(v.Terms.Pairing)
			}
			s.Details.Token = BoundToken(v.Terms.Players[lockstep.Host].Key, token)
			s.Details.Players[seat] = table.Player{}.String()
		}
		_, s.Items, err = lockstep.Rebuild(games.Lookup, s.Items, record)
		return s, err
	})
}

// Restore gives the home a match of its own from a copy of the record: one that it lacks, has only to look at, or
// cannot read.
func (m *Matches) Restore(record *lockstep.Record, details archive.Details) error {
	id := record.View().ID
	switch held, old, err := m.library.Record(id); {
	case library.IsDamage(err):
		return m.Rebuild(record)
	case err != nil:
		return m.Store(id, record.Items(), details)
	case old.Imported:
		defer m.post.touch(id)
		return m.library.Archive.Replace(id, archive.Stored{Items: held.Items(), Details: details})
	}
	return nil
}

func (m *Matches) addToMended(record *lockstep.Record) error {
	id := record.View().ID
	switch held, details, err := m.library.Record(id); {
	case err != nil || !held.Merge(record):
		return err
	case details.Imported:
		return m.library.Archive.Replace(id, archive.Stored{Items: held.Items(), Details: details})
	}
	return m.merge(record)
}

// replaceDamaged keeps the damaged file beside the new one.
func (m *Matches) replaceDamaged(
	id lockstep.MatchID, remake func(remains archive.Stored, whole bool) (archive.Stored, error),
) error {
	m.opening.Lock()
	defer m.opening.Unlock()
	if _, _, err := m.library.Record(id); !library.IsDamage(err) {
		return err
	}
	if m.Table(id) != nil {
		return message.Errorf("the match is open, and is mended once it is closed")
	}
	remains, whole, err := m.library.Archive.Salvage(id)
	if err != nil {
		return err
	}
	stored, err := remake(remains, whole)
	if err != nil {
		return err
	}
	if err := archive.KeepCopy(m.library.Archive.Path(id)); err != nil {
		return err
	}
	slog.Warn("damaged match replaced", "match", id.Short(), "whole", whole)
	defer m.tellStored(id)
	return m.library.Archive.Replace(id, stored)
}
