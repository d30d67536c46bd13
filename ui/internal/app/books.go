package app

import (
	"context"
	"fmt"
	"reflect"

	"rookery/lockstep"
	"rookery/lockstep/archive"
)

// PutAside keeps an unfinished match from reopening by itself at the next start.
func (t *Table) PutAside() {
	if !t.Watching() {
		t.revise(func(d *archive.Details) { d.PutAside = true })
	}
}

// revise stores a change to the details. They only save work or waiting, so a failure is left for the next move to report.
func (t *Table) revise(change func(*archive.Details)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	details := t.details
	if change(&details); !reflect.DeepEqual(details, t.details) {
		t.details = details
		_ = t.log.SetDetails(details)
	}
}

// keepBooks stores the opponent's addresses when a stream opens, tells the lobby when the match starts and ends,
// and writes the report when the programs disagree.
func (t *Table) keepBooks(ctx context.Context) {
	var last lockstep.View
	for closing := false; ; {
		changed, v := t.books.Next(), t.View()
		if v.Linked {
			if addrs := t.link.Addrs(); len(addrs) > 0 {
				t.revise(func(d *archive.Details) { d.Opponent = addrs })
			}
		}
		if v.Result != last.Result {
			t.link.SetOver(v.Result.Over())
			t.network.resultChanged(v)
		}
		t.network.Announce()
		if v.Report != last.Report {
			if err := archive.WriteFile(t.ReportPath, []byte(v.Report)); err != nil {
				t.complain(fmt.Errorf("the report could not be saved: %w", err))
			}
		}
		if last = v; closing {
			return
		}
		select {
		case <-changed:
		case <-ctx.Done():
			closing = true
		}
	}
}
