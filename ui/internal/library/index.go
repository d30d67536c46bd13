package library

import (
	"bytes"
	"crypto/sha256"
	"os"
	"slices"
	"sync"

	"github.com/fxamacker/cbor/v2"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/lockstep/canon"
)

// An index file is this line, the SHA-256 of the rest, and CBOR. It is only a cache, so any other is made anew.
// The number goes up when a replay comes to give another row, and not with each release.
const indexMagic = "Rookery index 4\n"

// saveAfter is how many replays make the index worth writing.
const saveAfter = 8

// An index remembers what replaying each file gave, because a replay checks every signature.
type index struct {
	path    string
	filling sync.Mutex

	mu      sync.Mutex
	rows    map[lockstep.MatchID]*indexRow // nil until it is loaded
	unsaved int
}

type indexRow struct {
	_              struct{} `cbor:",toarray"`
	ID             lockstep.MatchID
	Size, UnixNano int64 // of the file
	Terms          lockstep.Terms
	HostIsBlack    bool
	Standing       lockstep.Standing
	Winner         engine.Side
	Reason         engine.Reason
	Conceded       bool
	Bearing        lockstep.Bearing
	Hash           engine.Hash
	Plies          int
	Details        archive.Details
	Glance         lockstep.Glance
}

// load needs the lock.
func (x *index) load() {
	if x.rows != nil {
		return
	}
	var rows []indexRow
	data, _ := os.ReadFile(x.path)
	if body, ok := bytes.CutPrefix(data, []byte(indexMagic)); ok && len(body) > sha256.Size &&
		sha256.Sum256(body[sha256.Size:]) == [sha256.Size]byte(body) {
		if cbor.Unmarshal(body[sha256.Size:], &rows) != nil {
			rows = nil
		}
	}
	x.rows = make(map[lockstep.MatchID]*indexRow, len(rows))
	for i := range rows {
		x.rows[rows[i].ID] = &rows[i]
	}
}

func (x *index) find(file archive.File) (Summary, bool) {
	x.mu.Lock()
	x.load()
	row := x.rows[file.ID]
	x.mu.Unlock()
	if row == nil || row.Size != file.Size || row.UnixNano != file.Modified.UnixNano() {
		return Summary{}, false
	}
	s := Summary{
		ID: row.ID, Terms: row.Terms, Players: row.Terms.Players, Plies: row.Plies, Details: row.Details,
		Result: lockstep.Result{
			Standing: row.Standing, Outcome: engine.Outcome{Winner: row.Winner, Reason: row.Reason},
			Hash: row.Hash, Conceded: row.Conceded,
		},
		Bearing: row.Bearing, Glance: row.Glance,
	}
	if row.HostIsBlack {
		slices.Reverse(s.Players[:])
	}
	return s, true
}

func (x *index) note(file archive.File, s Summary) {
	row := &indexRow{
		ID: s.ID, Size: file.Size, UnixNano: file.Modified.UnixNano(),
		Terms: s.Terms, HostIsBlack: s.Players != s.Terms.Players,
		Standing: s.Result.Standing, Hash: s.Result.Hash, Plies: s.Plies, Details: s.Details, Glance: s.Glance,
		Winner: s.Result.Outcome.Winner, Reason: s.Result.Outcome.Reason, Conceded: s.Result.Conceded, Bearing: s.Bearing,
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	x.load()
	x.rows[s.ID] = row
	x.unsaved++
}

// save keeps the rows of the files that there are.
func (x *index) save(files []archive.File) {
	var rows []*indexRow
	x.mu.Lock()
	if x.unsaved >= saveAfter {
		for _, file := range files {
			if row := x.rows[file.ID]; row != nil {
				rows = append(rows, row)
			}
		}
		x.unsaved = 0
	}
	x.mu.Unlock()
	if len(rows) >= saveAfter {
		body := canon.Encode(rows)
		sum := sha256.Sum256(body)
		// Without it the next start is only slower.
		_ = archive.WriteFile(x.path, slices.Concat([]byte(indexMagic), sum[:], body))
	}
}
