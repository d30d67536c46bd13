package home

import (
	"crypto/ed25519"

	"rookery/lockstep"
)

func (b Backup) Identity() (ed25519.PrivateKey, bool) { return b.file.identity() }

func (m *Matches) TakeIn(record *lockstep.Record) error { return keeper{m}.TakeIn(record) }
