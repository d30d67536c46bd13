package table

import (
	"reflect"
	"sync"
	"time"

	"rookery/engine"
	"rookery/lockstep/archive"
)

// notes are a match's details. They only save work or waiting, so a failure to store them is left for the next move
// to report.
type notes struct {
	store Store

	mu      sync.Mutex
	details archive.Details
}

func (n *notes) read() archive.Details {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.details
}

func (n *notes) revise(change func(*archive.Details)) {
	n.mu.Lock()
	defer n.mu.Unlock()
	details := n.details
	change(&details)
	if !reflect.DeepEqual(details, n.details) {
		n.details = details
		_ = n.store.SetDetails(details)
	}
}

// PutAside keeps an unfinished match from reopening by itself at the next start.
func (t *Table) PutAside() { t.notes.revise(func(d *archive.Details) { d.PutAside = true }) }

// Draft is the setup that was last being arranged, and when its countdown began.
func (t *Table) Draft() (setup engine.Action, since time.Time) {
	d := t.notes.read()
	return engine.Action(d.Draft), time.UnixMilli(d.DraftSince)
}

// KeepDraft stores a setup that is being arranged.
func (t *Table) KeepDraft(setup engine.Action, since time.Time) {
	t.notes.revise(func(d *archive.Details) { d.Draft, d.DraftSince = string(setup), since.UnixMilli() })
}

// Details are those that are stored with the match.
func (t *Table) Details() archive.Details { return t.notes.read() }
