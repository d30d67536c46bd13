// Package resume says what a home should go on with, for both front ends. It only reads.
package resume

import (
	"slices"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/home"
	"rookery/ui/internal/library"
	"rookery/ui/internal/tournament"
)

// Work is what a home had in hand when its program stopped. A seat that was being taken goes before the rest.
type Work struct {
	Joining    *home.Joining
	Tournament *tournament.Stored
	// Matches are unfinished or damaged, or have an end that the opponent may lack. The last played is first.
	Matches []library.Summary

	library *library.Library
}

// Find reads a home. If its matches cannot be listed, the rest is still given.
func Find(l *library.Library) (w Work, err error) {
	if joining, interrupted := home.InterruptedJoining(l.Dir); interrupted {
		w.Joining = &joining
	}
	if stored, interrupted := tournament.Interrupted(l.Dir); interrupted {
		w.Tournament = &stored
	}
	w.library = l
	w.Matches, err = l.Unsettled()
	return w, err
}

// Of leaves out the matches of an earlier identity, which cannot go on. History still has them.
func (w Work) Of(player lockstep.Key) Work {
	w.Matches = slices.DeleteFunc(slices.Clone(w.Matches), func(m library.Summary) bool {
		return m.Problem == nil && m.SideOf(player) == engine.Nobody
	})
	return w
}

// first prefers the latest match if it is damaged and its remains are wanted, and otherwise a sound one that is.
func (w Work) first(remains, sound func(library.Summary) bool) (library.Summary, bool) {
	if len(w.Matches) > 0 && w.Matches[0].Damaged() && remains(home.Remains(w.library, w.Matches[0].ID)) {
		return w.Matches[0], true
	}
	for _, m := range w.Matches {
		if m.Problem == nil && sound(m) {
			return m, true
		}
	}
	return library.Summary{}, false
}

// Unasked is the match that reopens by itself: one that was under way, and not left on purpose.
// A slow game is only listed.
func (w Work) Unasked() (library.Summary, bool) {
	return w.first(library.Summary.MayBeUnderWay, func(m library.Summary) bool {
		return !m.Result.Over() && !m.Details.PutAside && !m.Terms.Conditions.Time.Slow()
	})
}

// Asked is the one for a player who asks to go on: unfinished or stopped at its very end, and failing that one whose
// end the opponent may lack. A damaged one is taken if it is the only one, or its remains say that it can come back.
func (w Work) Asked(canFetchBack func(remains library.Summary) bool) (library.Summary, bool) {
	wanted := func(remains library.Summary) bool { return len(w.Matches) == 1 || canFetchBack(remains) }
	if m, found := w.first(wanted, func(m library.Summary) bool { return !m.Result.Over() || !m.Details.PutAside }); found {
		return m, true
	}
	return w.first(wanted, func(library.Summary) bool { return true })
}

// OnlyIdentity reports a home that has an identity, and in which that has neither played nor attended anything.
// It may have come from a device that ran a tournament.
func OnlyIdentity(l *library.Library) bool {
	self := home.KeyIn(l.Dir)
	all, err := l.All()
	played := func(m library.Summary) bool {
		return m.Problem != nil || !m.Details.Imported && m.SideOf(self) != engine.Nobody
	}
	attended := func(s tournament.Stored) bool { return !s.OfAnother }
	return self != lockstep.Key{} && err == nil && !slices.ContainsFunc(all, played) &&
		!slices.ContainsFunc(tournament.List(l.Dir), attended)
}
