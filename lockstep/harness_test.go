package lockstep

import (
	"bytes"
	"crypto/ed25519"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep/canon"
)

var (
	casual = Conditions{Game: "standard", Version: 1, Colour: HostIsWhite}
	blitz  = Conditions{
		Game: "standard", Version: 1, Colour: HostIsWhite, Time: TimeControl{Base: 180_000, Increment: 2_000},
	}
	epoch = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
)

func catalogue(game string, version engine.RulesVersion) (engine.Rules, bool) {
	if game == "toy" {
		return toyRules{}, true
	}
	return games.Lookup(game, version)
}

func identity(seat Seat) ed25519.PrivateKey {
	return ed25519.NewKeyFromSeed(bytes.Repeat([]byte{byte(seat) + 1}, ed25519.SeedSize))
}

func newTerms(c Conditions, secrets [2]Secret) Terms {
	terms := Terms{Conditions: c, UnixMilli: epoch.UnixMilli(), Edition: CurrentEdition}
	for seat, name := range []string{"host", "guest"} {
		key := KeyOf(identity(Seat(seat)))
		terms.Players[seat] = Player{Key: key, Name: name, Commitment: secrets[seat].Commitment(key)}
	}
	return terms
}

func opening(tb testing.TB, terms Terms, secrets ...Secret) []Item {
	tb.Helper()
	items, err := terms.Open([2]Signature{terms.Sign(Host, identity(Host)), terms.Sign(Guest, identity(Guest))}, secrets...)
	if err != nil {
		tb.Fatal(err)
	}
	return items
}

// A duel is two homes with a simulated clock, disks and link. The host is White unless the conditions say otherwise.
type duel struct {
	testing.TB
	now          Instant
	white, black *home
}

type home struct {
	*duel
	seat   Seat
	config Config
	match  *Match
	disk   []Item
	outbox [][]byte
	events []Event
	closed bool // its program is not running, until restart
}

func newDuel(tb testing.TB, c Conditions) *duel {
	tb.Helper()
	d := newUnlinkedDuel(tb, c, [2]Secret{{1}, {2}})
	d.link()
	return d
}

func newDuelOfEdition(tb testing.TB, c Conditions, edition Edition) *duel {
	tb.Helper()
	secrets := [2]Secret{{1}, {2}}
	terms := newTerms(c, secrets)
	terms.Edition = edition
	d := newDuelOnTerms(tb, terms, secrets)
	d.link()
	return d
}

func newUnlinkedDuel(tb testing.TB, c Conditions, secrets [2]Secret) *duel {
	tb.Helper()
	return newDuelOnTerms(tb, newTerms(c, secrets), secrets)
}

func newDuelOnTerms(tb testing.TB, terms Terms, secrets [2]Secret) *duel {
	tb.Helper()
	d := &duel{TB: tb, now: Instant{Wall: epoch}}
	var homes [2]*home
	for seat := range Seat(2) {
		homes[seat] = &home{duel: d, seat: seat, disk: opening(tb, terms, secrets[seat]), config: Config{
			Catalogue: catalogue, Identities: []ed25519.PrivateKey{identity(seat)}, Random: rand.NewChaCha8(secrets[seat]),
		}}
		homes[seat].restart()
	}
	d.white, d.black = homes[Host], homes[Guest]
	return d
}

func (d *duel) both() []*home { return []*home{d.white, d.black} }

func (d *duel) link() {
	for _, h := range d.both() {
		h.outbox = nil
		h.match.Linked(d.now)
		h.flush()
	}
	d.deliver()
}

func (d *duel) cut() {
	for _, h := range d.both() {
		h.outbox = nil
		h.match.Unlinked(d.now)
		h.flush()
	}
}

// deliver carries frames until both homes fall silent.
func (d *duel) deliver() {
	d.Helper()
	for rounds := 0; len(d.white.outbox)+len(d.black.outbox) > 0; rounds++ {
		if rounds == 50 {
			d.Fatal("the homes never fall silent")
		}
		d.white.deliverTo(d.black)
		d.black.deliverTo(d.white)
	}
}

func (d *duel) wait(span time.Duration) {
	d.now = Instant{d.now.Wall.Add(span), d.now.Awake + span}
	for _, h := range d.both() {
		if !h.closed {
			h.match.Tick(d.now)
			h.flush()
		}
	}
}

// play has the side to move play each action, and delivers it.
func (d *duel) play(actions string) {
	d.Helper()
	for action := range strings.FieldsSeq(actions) {
		mover := d.white
		if !mover.lane().CanAct[mover.side()] {
			mover = d.black
		}
		mover.must(Act{Action: engine.Action(action)})
		d.deliver()
	}
}

// want checks that both homes, and a stranger who verifies either export, reach one result.
func (d *duel) want(standing Standing, outcome engine.Outcome) {
	d.Helper()
	first := d.white.view().Result
	if first.Standing != standing || first.Outcome != outcome {
		d.Fatalf("the result is %s %v, want %s %v", first.Standing, first.Outcome, standing, outcome)
	}
	for _, h := range d.both() {
		verified, err := Verify(catalogue, h.match.record.Export())
		if err != nil || verified.Result() != first || h.view().Result != first {
			d.Fatalf("seat %d has %+v (%v), but the host has %+v", h.seat, h.view().Result, err, first)
		}
		if first.Over() && !slices.Contains(h.events, Event(Ended{first})) {
			d.Fatalf("seat %d was not told of the end", h.seat)
		}
	}
}

func (h *home) restart() {
	h.Helper()
	var err error
	if h.match, _, err = Resume(h.config, h.disk, h.now); err != nil {
		h.Fatal(err)
	}
	h.outbox, h.closed = nil, false
	h.flush()
}

func (h *home) flush() {
	out := h.match.Drain()
	h.disk, h.outbox, h.events = append(h.disk, out.Store...), append(h.outbox, out.Send...), append(h.events, out.Events...)
}

func (h *home) deliverTo(other *home) {
	frames := h.outbox
	h.outbox = nil
	for _, f := range frames {
		_ = other.receive(f) // a refusal shows in the results that tests check
	}
}

func (h *home) receive(data []byte) error {
	defer h.flush()
	return h.match.Receive(data, h.now)
}

func (h *home) side() engine.Side { return h.match.record.sides[h.seat] }
func (h *home) view() View        { return h.match.View(h.now) }
func (h *home) lane() LaneView    { return h.view().Lanes[0] }

func (h *home) clock(side engine.Side) time.Duration { return h.view().Clock(0, side, h.now.Wall) }

func (h *home) do(intent Intent) error {
	defer h.flush()
	return h.match.Do(h.side(), intent, h.now)
}

func (h *home) must(intent Intent) {
	h.Helper()
	if err := h.do(intent); err != nil {
		h.Fatalf("%+v: %v", intent, err)
	}
}

func (h *home) refuses(intent Intent, want string) {
	h.Helper()
	before := len(h.disk)
	if err := h.do(intent); err == nil || !strings.Contains(err.Error(), want) || len(h.disk) != before {
		h.Fatalf("%+v: %v with %d items stored, want %q", intent, err, len(h.disk)-before, want)
	}
}

// forge signs an entry for the head of lane 0 without the checks of an honest program.
func (h *home) forge(e entry) []byte {
	at := h.match.record.head(0)
	if e.Number == 0 {
		e.Number = at.number + 1
	}
	e.Previous = at.id
	if next, err := h.match.record.follow(at, h.side(), e); err == nil && e.State == (engine.Hash{}) {
		e.State = next.ply.Hash
	}
	m := sign(identity(h.seat), h.match.record.id, h.seat, kindEntry, e)
	return canon.Encode(frame{Message: &m})
}

func (h *home) forgeNote(n note) []byte {
	m := sign(identity(h.seat), h.match.record.id, h.seat, kindNote, n)
	return canon.Encode(frame{Message: &m})
}
