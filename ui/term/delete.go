package term

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"rookery/ui/internal/collection"
	"rookery/ui/internal/disk"
)

type deleteCommand struct {
	Matches []string `arg:"" optional:"" name:"match" sep:"none" help:"Ids from history, or their first characters."`
	Purge   bool     `help:"Then remove for good all that has been deleted."`
}

// findEach fails unless every id is known, so that a slip changes nothing.
func findEach(in *collection.Collection, prefixes []string) (found []collection.Entry, _ error) {
	for _, prefix := range prefixes {
		e, err := in.Find(context.Background(), prefix)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(found, func(other collection.Entry) bool { return other.ID == e.ID }) {
			found = append(found, e)
		}
	}
	return found, nil
}

func (d deleteCommand) Run(c *console) error {
	if len(d.Matches) == 0 && !d.Purge {
		return usageError{errors.New("name the games to delete, by their ids from history")}
	}
	lib, err := c.openLibrary()
	if err != nil {
		return err
	}
	stored := collectionOf(lib)
	entries, err := findEach(stored, d.Matches)
	if err != nil {
		return err
	}
	// Only a match that is under way can be on another program's board.
	if i := slices.IndexFunc(entries, collection.Entry.UnderWayHere); i >= 0 {
		lock, err := disk.Lock(lib.Dir)
		if err != nil {
			return fmt.Errorf("match %s is not over, and may be on a board: %w", entries[i].ID.Short(), err)
		}
		defer lock.Close()
	}
	if err := stored.Delete(context.Background(), entries, nil); err != nil {
		return err
	}
	for _, e := range entries {
		c.showMoved(e, true)
	}
	if !d.Purge {
		c.sayf("To bring a game back: rookery-cli undelete %s", entries[0].ID.Short())
		return nil
	}
	if err := stored.Purge(context.Background()); err != nil {
		return err
	}
	c.sayf("The deleted games are gone for good.")
	return nil
}

type undeleteCommand struct {
	Matches []string `arg:"" name:"match" sep:"none" help:"Ids from history --deleted, or their first characters."`
}

func (u undeleteCommand) Run(c *console) error {
	lib, err := c.openLibrary()
	if err != nil {
		return err
	}
	stored := collectionOf(lib)
	entries, err := findEach(stored.Deleted(), u.Matches)
	if err != nil {
		return fmt.Errorf("among its deleted games, %w", err)
	}
	if err := stored.Restore(context.Background(), entries, nil); err != nil {
		return err
	}
	for _, e := range entries {
		c.showMoved(e, false)
	}
	return nil
}

func (c *console) showMoved(e collection.Entry, deleted bool) {
	c.sayf("%s %s  %s", map[bool]string{true: "Deleted", false: "Restored"}[deleted], e.ID.Short(), e.Title(inFull))
	emit(c, struct {
		Match   string `json:"match"`
		Deleted bool   `json:"deleted"`
	}{e.ID.String(), deleted})
}
