package collection

import (
	"bytes"
	"cmp"
	"context"
	"encoding/hex"
	"slices"
	"strings"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/ui/internal/cache"
	"rookery/ui/internal/library"
)

// Find looks a match or an imported game up by its id, or by as much of the id's start as tells it apart.
func (c *Collection) Find(ctx context.Context, prefix string) (Entry, error) {
	return c.find(ctx, likelyFiles, prefix)
}

// FindImported is Find for the games that came as PGN. It reads no match.
func (c *Collection) FindImported(ctx context.Context, prefix string) (Entry, error) {
	return c.find(ctx, importsOnly, prefix)
}

func (c *Collection) find(ctx context.Context, look look, prefix string) (Entry, error) {
	start, self, name := strings.ToLower(strings.TrimSpace(prefix)), c.library.Key(), fold(c.name())
	whole, err := hex.DecodeString(start[:len(start)&^1])
	if err != nil || start == "" {
		return Entry{}, message.Errorf("%w %.70q", library.ErrNoMatch, prefix)
	}
	begins := func(id []byte) bool {
		return bytes.HasPrefix(id, whole) && strings.HasPrefix(hex.EncodeToString(id), start)
	}
	var found []Entry
	var damage error
	err = c.read(ctx, look, func(tx cache.Tx, now contents) {
		found, damage = nil, nil
		for _, s := range now.matches.damaged {
			if begins(s.ID[:]) {
				damage = s.Problem
			}
		}
		for _, m := range now.matches.sound {
			if begins(m.ID[:]) {
				found = append(found, m.entry(self))
			}
		}
		for _, s := range now.segments {
			for number, id := range s.column(tx, idsKey, len(lockstep.MatchID{})) {
				if begins(id) {
					found = append(found, s.entry(tx, number, name))
				}
			}
		}
	})
	switch {
	case err != nil || damage != nil:
		return Entry{}, cmp.Or(err, damage)
	case found == nil:
		return Entry{}, message.Errorf("%w %.70q", library.ErrNoMatch, prefix)
	case slices.ContainsFunc(found, func(e Entry) bool { return e.ID != found[0].ID }):
		return Entry{}, message.Errorf("%d games begin with %q: give more of the id", len(found), prefix)
	}
	return found[0], nil
}
