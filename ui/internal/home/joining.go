package home

import (
	"os"
	"path/filepath"

	"rookery/ui/internal/disk"
	"rookery/ui/internal/netconf"
)

// Joining is a seat for which this home has signed, but whose match it has not stored. The host may have
// stored it and withdrawn its seek, so this is the only way back.
type Joining struct {
	disk.Versioned
	Invite     string `json:"invite"`
	Conditions []byte `json:"conditions"`
	Player     string `json:"player"`
	netconf.Config
}

func joiningPath(dir string) string { return filepath.Join(dir, "joining.json") }

// NoteJoining is called before the guest's signature leaves.
func (h *Home) NoteJoining(j Joining) error {
	j.Versioned = disk.Current
	return disk.WriteJSON(joiningPath(h.Dir), j)
}

// ForgetJoining may fail unseen: a seat that stays is only tried again.
func ForgetJoining(dir string) { _ = os.Remove(joiningPath(dir)) }

// InterruptedJoining gives the seat that the home in a folder was taking when it stopped, if there is one.
func InterruptedJoining(dir string) (j Joining, found bool) {
	found = disk.ReadJSON(joiningPath(dir), &j) == nil
	return j, found
}
