package lockstep

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"rookery/engine"
	"rookery/engine/message"
)

// A fault is signed evidence against a player.
type fault struct {
	offender Seat
	cause    string
	id       engine.Hash // of the entry in dispute, if one is
	entry    entry
	replayed engine.Game // the state that our replay reached there
	refused  bool        // by our replay; otherwise by the offender
	states   [2][]byte   // as each seat testified
	answered [2]bool
}

func (r *Record) blame(f *fault) {
	r.offenders[f.offender] = true
	r.faults = append(r.faults, f)
}

// addTestimony takes a refusal, or the state with which the entry's author answers one.
func (r *Record) addTestimony(seat Seat, n note) error {
	i := slices.IndexFunc(r.faults, func(f *fault) bool { return f.replayed != nil && f.id == n.Head })
	at := r.nodes[n.Head]
	switch {
	case i < 0 && (at == nil || n.Kind == noteState):
		return message.Errorf("%w: the note is about an entry that is not in dispute here", errOutOfOrder)
	case at != nil && at.author != r.sides[seat].Other() && n.Kind == noteRefuse:
		return message.Errorf("only the opponent's entry can be refused")
	case i < 0:
		i = len(r.faults)
		r.blame(&fault{
			offender: seat, cause: "a sound entry was refused: " + PlainText(n.Text, MaxChat),
			id: n.Head, entry: entry{Lane: at.lane, Number: at.number, Action: at.ply.Action, State: at.ply.Hash},
			replayed: at.game(),
		})
	}
	r.faults[i].states[seat], r.faults[i].answered[seat] = n.State, true
	return nil
}

// report describes each disagreement between the two programs, and where their states first differ.
// It is empty if there is none.
func (r *Record) report() string {
	if len(r.faults) == 0 {
		return ""
	}
	var b strings.Builder
	fmt.Fprintf(&b, "Match %v (%s, rules version %d)\n", r.id, r.terms.Conditions.Game, r.terms.Conditions.Version)
	for _, f := range r.faults {
		fmt.Fprintf(&b, "\nThis program's replay finds %s at fault: %s\n",
			r.terms.Players[f.offender].Label(), PlainText(f.cause, MaxChat))
		if f.entry.Number > 0 {
			fmt.Fprintf(&b, "Lane %d, entry %d, action %q, state hash %v\n",
				f.entry.Lane, f.entry.Number, f.entry.Action, f.entry.State)
		}
		if f.replayed == nil {
			continue
		}
		ours := f.replayed.AppendState(nil)
		fmt.Fprintf(&b, "State in this replay:\n  %x\n", ours)
		for seat, theirs := range f.states {
			if f.answered[seat] {
				fmt.Fprintf(&b, "State signed by %s (%s):\n  %x\n",
					r.terms.Players[seat].Label(), difference(ours, theirs), theirs)
			}
		}
	}
	return b.String()
}

func difference(a, b []byte) string {
	if bytes.Equal(a, b) {
		return "the same"
	}
	i := 0
	for i < min(len(a), len(b)) && a[i] == b[i] {
		i++
	}
	return fmt.Sprintf("first differs at byte %d", i)
}
