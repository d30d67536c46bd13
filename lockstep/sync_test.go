package lockstep

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fxamacker/cbor/v2"

	"rookery/engine"
	"rookery/lockstep/canon"
)

func TestBadFramesGetAnErrorAndChangeNothing(t *testing.T) {
	d, other := newDuel(t, casual), newDuel(t, blitz)
	tampered := func(change func(*envelope)) []byte {
		f, err := canon.Decode[frame](d.white.forge(entry{Action: "e2e4"}))
		if err != nil {
			t.Fatal(err)
		}
		change(f.Message)
		return canon.Encode(f)
	}
	orphan := sign(identity(Host), d.white.match.record.id, Host, kindEntry, entry{Number: 2, Previous: engine.Hash{1}})
	for _, c := range []struct {
		want string
		data []byte
	}{
		{"larger than 64 KiB", make([]byte, MaxFrame+1)},
		{"unreadable", []byte("hello")},
		{"exactly one thing", canon.Encode(frame{Message: &orphan, Holds: &holdings{}})},
		{"not signed", tampered(func(m *envelope) { m.Signature = Signature{} })},
		{"not signed", tampered(func(m *envelope) { m.Signer = Guest })},
		{"not signed", tampered(func(m *envelope) { m.Kind = kindNote })},
		{"not signed", other.white.forge(entry{Action: "e2e4"})},
		{"unknown kind", tampered(func(m *envelope) { m.Signer = 7 })},
		{"protocol version 2", tampered(func(m *envelope) { m.Version = 2 })},
		{"out of order", canon.Encode(frame{Message: &orphan})},
		{"out of order", d.white.forgeNote(note{Kind: noteOffer, Head: engine.Hash{1}})},
		{"every lane's head", d.white.forgeNote(note{Kind: noteResign})},
		{"at most 500", d.white.forgeNote(note{Text: strings.Repeat("a", MaxChat+1)})},
	} {
		stored, record := len(d.black.disk), d.black.match.record.Export()
		if err := d.black.receive(c.data); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v, want %q", err, c.want)
		}
		if len(d.black.disk) != stored || !slices.Equal(record, d.black.match.record.Export()) {
			t.Errorf("%q changed the match", c.want)
		}
	}
	d.play(foolsMate)
	d.want(Proved, engine.Win(engine.Black, engine.Checkmate))
}

func TestAFloodOfChatIsCutOffAndPlayGoesOn(t *testing.T) {
	d := newDuel(t, casual)
	d.white.match.record.talk[Host] = maxTalk - 1
	d.white.must(Say{"the last word"})
	d.white.refuses(Say{"one more"}, "at most 2000")
	d.play(foolsMate)
	d.want(Proved, engine.Win(engine.Black, engine.Checkmate))
}

func TestAResyncSendsOnlyWhatIsMissingHoweverMuchHasBeenSaid(t *testing.T) {
	d := newDuel(t, toyMatch(nil))
	say := func(lines int) {
		for range lines {
			d.white.must(Say{fmt.Sprint(len(d.white.view().Chat))})
		}
	}
	say(100)
	d.deliver()
	d.cut()
	say(50)
	// Each stream carries twenty frames each way at most, as a limited relay's circuit might. White talks on meanwhile.
	for range 10 {
		for _, h := range d.both() {
			h.match.Linked(h.now)
			h.flush()
		}
		say(10)
		room := map[*home]int{d.white: 20, d.black: 20}
		for range 3 {
			for i, h := range d.both() {
				h.outbox = h.outbox[:min(len(h.outbox), room[h])]
				room[h] -= len(h.outbox)
				h.deliverTo(d.both()[1-i])
			}
		}
		d.cut()
	}
	if got, want := d.black.view().Chat, d.white.view().Chat; !slices.Equal(got, want) {
		t.Errorf("Black has %d lines of %d, or not in order", len(got), len(want))
	}
}

func TestAFloodOfVoidAbortsIsCutOff(t *testing.T) {
	d := newDuel(t, casual)
	d.play("e2e4")
	for serial := range uint16(maxEndings + 1) {
		if err := d.black.receive(
			d.white.forgeNote(note{Kind: noteAbort, Serial: serial})); (err != nil) != (serial == maxEndings) {
			t.Fatalf("note %d: %v", serial, err)
		}
	}
}

func TestAMessageThatOvertakesAResyncIsNoError(t *testing.T) {
	d := newDuel(t, casual)
	d.cut()
	d.white.must(Act{Action: "e2e4"})
	d.white.match.Linked(d.now)
	d.black.match.Linked(d.now)
	d.white.must(Resign{})
	for _, f := range d.white.outbox {
		if err := d.black.receive(f); err != nil {
			t.Error(err)
		}
	}
	d.deliver()
	d.want(Proved, engine.Win(engine.Black, Resignation))
}

func TestOldHoldingsThatComeLateDoNotUndoADelivery(t *testing.T) {
	d := newDuel(t, casual)
	old := canon.Encode(frame{Holds: d.white.match.record.holdings()})
	d.play(foolsMate)
	d.black.takes(old)
	if !d.black.view().Delivered {
		t.Error("Black waits for White to get what it has")
	}
}

func TestARestoredBackupSignsNothingUntilItHasAdoptedItsOwnEntries(t *testing.T) {
	d := newDuel(t, blitz)
	backup := slices.Clone(d.white.disk)
	d.play("f2f3 e7e5")
	d.white.disk = backup
	d.white.restart()
	d.white.must(Act{Action: "e2e4"})
	d.black.match.Linked(d.now)
	d.black.flush()
	d.white.match.Linked(d.now)
	d.black.deliverTo(d.white)
	if len(d.white.match.record.lanes[0]) > 1 {
		t.Fatal("White has signed its move")
	}
	d.deliver()
	d.play("g2g4 d8h4")
	d.want(Proved, engine.Win(engine.Black, engine.Checkmate))
}

func TestAnOwnEntryFromElsewhereStopsAllSigning(t *testing.T) {
	d := newDuel(t, blitz)
	twin := d.white.forge(entry{Action: "e2e4"})
	_, _ = d.white.receive(twin), d.black.receive(twin)
	d.play("e7e5")
	d.white.refuses(Act{Action: "g1f3"}, "another device")
}

func TestRewindUndoesWhatCouldNotBeStoredButNotTheTimeUsed(t *testing.T) {
	d := newDuel(t, blitz)
	d.play("e2e4 e7e5")
	d.wait(10 * time.Second)
	if err := d.white.match.Do(engine.White, Act{Action: "d1h5"}, d.now); err != nil {
		t.Fatal(err)
	}
	d.white.match.Drain()
	if err := d.white.match.Rewind(d.white.disk, d.now); err != nil {
		t.Fatal(err)
	}
	d.white.match.Retry(d.now)
	d.play("g1f3")
	d.wantClocks(172*time.Second, 180*time.Second)
	d.want(Unfinished, engine.Outcome{})
}

func TestWhatALaterVersionAddsToAFrameIsIgnored(t *testing.T) {
	d := newDuel(t, casual)
	d.black.takes(canon.Encode(map[int]string{99: "a new kind of frame"}))
	d.white.must(Act{Action: "e2e4"})
	fields, err := canon.Read[map[int]cbor.RawMessage](d.white.outbox[0])
	if err != nil {
		t.Fatal(err)
	}
	fields[99], d.white.outbox = canon.Encode("a new field"), nil
	d.black.takes(canon.Encode(fields))
	if got := d.black.lane().Ply.Action; got != "e2e4" {
		t.Errorf("Black has %q", got)
	}
}
