package archive

import (
	"crypto/sha256"
	"fmt"

	"rookery/lockstep"
	"rookery/lockstep/internal/matchfile"
)

// Salvage gives all that can still be read of a damaged match, and reports whether nothing has been lost.
func (a Archive) Salvage(id lockstep.MatchID) (s Stored, whole bool, _ error) {
	data, err := ReadFile(a.Path(id))
	s, whole = matchfile.Salvage(data)
	return s, whole, err
}

// KeepCopy copies a file that is about to be replaced, under a name that nothing reads.
func KeepCopy(path string) error {
	data, err := ReadFile(path)
	if err != nil {
		return err
	}
	return WriteFile(fmt.Sprintf("%s.aside-%.4x", path, sha256.Sum256(data)), data)
}
