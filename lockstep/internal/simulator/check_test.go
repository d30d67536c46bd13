package simulator

import (
	"bytes"
	"errors"
	"maps"
	"slices"
	"strings"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/internal/driver"
)

// A sight is a move or a takeback that a screen has shown.
type sight struct {
	place
	state engine.Hash
}

// A ledger is what has left either program, which no fault may undo.
type ledger struct {
	sent  map[place]lockstep.Signature
	shown map[place]engine.Hash
	// forked says that a second copy of a home is about, which has signed and shown a move of its own.
	forked bool
}

func newLedger() ledger {
	return ledger{sent: map[place]lockstep.Signature{}, shown: map[place]engine.Hash{}}
}

func sights(events []lockstep.Event) (list []sight) {
	for _, event := range events {
		switch e := event.(type) {
		case lockstep.Acted:
			list = append(list, sight{place{e.Lane, e.Ply.Number}, e.Ply.Hash})
		case lockstep.TookBack:
			list = append(list, sight{place{e.Lane, e.Number}, e.To.Hash})
		}
	}
	return list
}

func (h *home) checkSent(frame []byte) {
	e := unwrap(frame)
	at, ok := e.entry()
	if !ok {
		return
	}
	if first, sent := h.ledger.sent[at]; sent && first != e.Message.Signature && !h.ledger.forked {
		violated("the %s signed twice: %v", h.homes[e.Message.Signer].name, e)
	}
	h.ledger.sent[at] = e.Message.Signature
}

func (h *home) checkUpdate(u driver.Update) {
	switch {
	case u.View.Result.Standing == lockstep.Forfeit:
		violated("an honest player forfeits:\n%s", u.View.Report)
	case u.View.Elsewhere:
		violated("the %s takes its identity to be in use elsewhere", h.name)
	case u.Problem != nil && !errors.Is(u.Problem, driver.ErrNotSaved) &&
		!strings.Contains(u.Problem.Error(), "out of order"):
		violated("the %s refuses an honest message: %w", h.name, u.Problem)
	}
	h.checkClaims(u.View)
	if h.ledger.forked {
		return
	}
	for _, s := range sights(slices.Concat(u.Past, u.Events)) {
		if first, shown := h.ledger.shown[s.place]; shown && first != s.state {
			violated("the %s shows another move for entry %d of lane %d", h.name, s.Number, s.Lane)
		}
		h.ledger.shown[s.place], h.shown = s.state, append(h.shown, s)
	}
}

func (h *home) checkClaims(v lockstep.View) {
	if offered := mayClaim(v); offered && (v.Offline || h.barred) {
		violated("the %s is offered a claim that it must not have", h.name)
	}
	if outcome := v.Result.Outcome; v.Result.Conceded && !h.faulted &&
		outcome.Reason == lockstep.Abandonment && outcome.Winner == h.side().Other() {
		violated("the %s concedes that it was gone, but it never was", h.name)
	}
}

func mayClaim(v lockstep.View) bool {
	return slices.ContainsFunc(v.Lanes, func(l lockstep.LaneView) bool { return l.CanClaimWin })
}

// checkKept holds a file to the promise of a Store: all that it took, none that it refused, and all or none of a write
// in progress.
func (h *home) checkKept(found []lockstep.Item) {
	same := func(a, b lockstep.Item) bool { return bytes.Equal(a, b) }
	if !slices.EqualFunc(found, h.saved, same) && !slices.EqualFunc(found, slices.Concat(h.saved, h.saving), same) {
		violated("the %s's file holds %d items, but %d were saved and %d were being saved",
			h.name, len(found), len(h.saved), len(h.saving))
	}
}

// checkRemembered runs after a restart, before the opponent can make up for a loss.
func (h *home) checkRemembered(past []lockstep.Event) {
	remembered := sights(past)
	for _, s := range h.shown {
		if !slices.Contains(remembered, s) {
			violated("the %s showed entry %d of lane %d, and has lost it", h.name, s.Number, s.Lane)
		}
	}
	h.shown = nil
}

// forgive strikes out all that a restored backup may lose: what it lacks itself and the opponent does not hold.
func (h *home) forgive(lost []lockstep.Item) {
	theirs := map[place]bool{}
	for _, item := range h.opponent().disk.stored().Items {
		if at, ok := unwrap(item).entry(); ok {
			theirs[at] = true
		}
	}
	for _, item := range lost {
		e := unwrap(item)
		h.lostChoice = h.lostChoice || e.Choice != nil
		if at, ok := e.entry(); ok {
			h.shown = slices.DeleteFunc(h.shown, func(s sight) bool { return s.place == at })
			if !theirs[at] {
				h.count(entryLostWithBackup)
			}
		}
	}
	for _, item := range h.saved {
		if at, ok := unwrap(item).entry(); ok {
			theirs[at] = true
		}
	}
	maps.DeleteFunc(h.ledger.sent, func(at place, _ lockstep.Signature) bool { return !theirs[at] })
	maps.DeleteFunc(h.ledger.shown, func(at place, _ engine.Hash) bool { return !theirs[at] })
}

// checkAgreement runs once the homes have met.
func (w *world) checkAgreement() {
	host, guest := w.homes[lockstep.Host], w.homes[lockstep.Guest]
	result := host.view.Result
	w.tell("the result is %+v", result)
	if guest.view.Result != result {
		violated("the host has %+v, but the guest has %+v", result, guest.view.Result)
	}
	if !maps.Equal(host.messages(), guest.messages()) {
		violated("the homes hold different messages: the host %d, and the guest %d",
			len(host.messages()), len(guest.messages()))
	}
	for _, h := range w.homes {
		if h.view.Delivered != result.Over() {
			violated("the %s does not know that the opponent holds the result", h.name)
		}
		if h.view.Bearing.Accused != [2]bool{} {
			violated("the %s holds a claim that has no answer", h.name)
		}
		for at, state := range w.ledger.shown {
			if !slices.Contains(h.shown, sight{at, state}) {
				violated("a move that was shown never reaches the %s's screen", h.name)
			}
		}
	}
	if replayed := must(lockstep.Replay(games.Lookup,
		pick(w, host, guest).disk.stored().Items)).Result(); replayed != result {
		violated("the screens have %+v, but a replay has %+v", result, replayed)
	}
	w.checkWitness(host.view)
	if !result.Over() {
		w.checkPlayable()
	}
	w.countEnding(host.view)
}

func (h *home) messages() map[lockstep.Signature]bool {
	held := map[lockstep.Signature]bool{}
	for _, item := range h.disk.stored().Items {
		if m := unwrap(item).Message; m != nil {
			held[m.Signature] = true
		}
	}
	return held
}

// checkPlayable wants somebody to be able to act in every lane that goes on.
func (w *world) checkPlayable() {
	if !w.homes[lockstep.Host].view.Started() {
		violated("the match never starts")
	}
	for lane, l := range w.homes[lockstep.Host].view.Lanes {
		sealed := l.Ply.Step.Next.Turn().Side() == engine.Nobody || engine.SetupTime(l.Ply.Step.Next) > 0
		if !l.Outcome.Over() && !slices.ContainsFunc(w.homes[:], func(h *home) bool {
			return h.view.Lanes[lane].CanAct[h.side()] || sealed && h.lostChoice
		}) {
			violated("nobody can act in lane %d", lane)
		}
	}
}
