package lockstep

import (
	"crypto/ed25519"
	"slices"
	"testing"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep/canon"
)

// signRaw signs any bytes as a body, or the fuzzer would never get past the signature.
func signRaw(match MatchID, seat Seat, kind messageKind, body []byte) *envelope {
	m := envelope{Version: protocolVersion, Kind: kind, Signer: seat, Body: body}
	m.Signature = Signature(ed25519.Sign(identity(seat), m.signedBytes(match)))
	return &m
}

// fuzzedDuels are in an ordinary turn, a sealed turn with White's reveal due, and a match of several lanes.
func fuzzedDuels(f *testing.F) []*duel {
	f.Helper()
	ordinary, sealed, lanes := newDuel(f, blitz), newDuel(f, hidden), newDuel(f, toyMatch(engine.Options{"lanes": "3"}))
	ordinary.play("e2e4 e7e5")
	sealed.white.must(Act{Action: "plan"})
	sealed.black.must(Act{Action: "reply"})
	sealed.white.deliverTo(sealed.black)
	lanes.play("a b")
	return []*duel{ordinary, sealed, lanes}
}

func FuzzReceive(f *testing.F) {
	const unsigned = uint8(kindNote + 1)
	duels := fuzzedDuels(f)
	for i, d := range duels {
		r, which := d.black.match.record, uint8(i)
		next := entry{Number: r.head(0).number + 1, Previous: r.head(0).id, Action: "g1f3"}
		reveal := entry{
			Number: next.Number, Previous: next.Previous, Kind: entryReveal,
			Action: "plan", Seal: d.white.match.choices[sealedTurn{}].Salt,
		}
		f.Add(which, unsigned, d.white.forge(entry{Action: "g1f3"}))
		f.Add(which, unsigned, canon.Encode(frame{Holds: r.holdings()}))
		f.Add(which, uint8(kindSecret), canon.Encode(Secret{1}))
		f.Add(which, uint8(kindEntry), canon.Encode(next))
		f.Add(which, uint8(kindEntry), canon.Encode(reveal))
		for kind := range noteState + 1 {
			f.Add(which, uint8(kindNote), canon.Encode(note{Kind: kind, Head: next.Previous, Heads: r.heads(), Text: "hm"}))
		}
	}
	f.Fuzz(func(t *testing.T, which, kind uint8, data []byte) {
		d := duels[int(which)%len(duels)]
		m, _, err := Resume(d.black.config, d.black.disk, d.now)
		if err != nil {
			t.Fatal(err)
		}
		if kind < unsigned {
			data = canon.Encode(frame{Message: signRaw(m.record.id, Host, messageKind(kind), data)})
		}
		m.Linked(d.now)
		m.Drain()
		if err := m.Receive(data, d.now); err != nil && m.Drain().Store != nil {
			t.Fatalf("a refused frame was stored: %v", err)
		}
		if r, err := Verify(catalogue, m.record.Export()); err != nil || r.Result() != m.View(d.now).Result {
			t.Fatalf("the record no longer verifies: %v", err)
		}
		if m.record.offenders[Guest] {
			t.Fatalf("the opponent's message put the receiver at fault:\n%s", m.record.report())
		}
	})
}

func FuzzTerms(f *testing.F) {
	secrets := [2]Secret{{1}, {2}}
	for _, game := range games.All() {
		options, err := game.Complete(nil)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(canon.Encode(newTerms(Conditions{
			Game: game.Name, Version: game.Version(), Options: options, Time: blitz.Time,
		}, secrets)))
	}
	f.Add(canon.Encode(newTerms(Conditions{Game: "standard", Version: 1, Position: "4k3/8/8/8/8/8/8/R3K3 w"}, secrets)))
	f.Fuzz(func(t *testing.T, data []byte) {
		terms, err := canon.Decode[Terms](data)
		terms.Players = newTerms(casual, secrets).Players
		if err != nil || terms.Check(games.Lookup, terms.Date()) != nil {
			return
		}
		config := Config{
			Catalogue: games.Lookup, Identities: []ed25519.PrivateKey{identity(Host), identity(Guest)}, Random: zeros{},
		}
		m, _, err := Resume(config, opening(t, terms, secrets[:]...), Instant{})
		if err != nil || !m.View(Instant{}).Started() {
			t.Fatalf("terms that pass the check do not start a match: %v", err)
		}
		if _, err := Verify(games.Lookup, m.record.Export()); err != nil {
			t.Fatal(err)
		}
	})
}

type zeros struct{}

func (zeros) Read(b []byte) (int, error) {
	clear(b)
	return len(b), nil
}

func FuzzStoredItem(f *testing.F) {
	duels := fuzzedDuels(f)
	for i, d := range duels {
		for _, stored := range d.white.disk {
			f.Add(uint8(i), []byte(stored))
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, data []byte) {
		d := duels[int(which)%len(duels)]
		m, _, err := Resume(d.white.config, append(slices.Clip(d.white.disk), data), d.now)
		if err != nil {
			return
		}
		m.Linked(d.now)
		if err := m.Receive(canon.Encode(frame{Holds: m.record.holdings()}), d.now); err != nil {
			t.Fatal(err)
		}
		if v := m.View(d.now); v.Result.Standing == Forfeit {
			t.Fatalf("a stored item made its own home forfeit:\n%s", v.Report)
		}
	})
}
