package lockstep

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"rookery/engine"
	"rookery/lockstep/canon"
)

func exported(tb testing.TB) []byte {
	tb.Helper()
	d := newDuel(tb, blitz)
	d.white.must(Say{"hello"})
	d.play(foolsMate)
	return d.white.match.record.Export()
}

func TestVerifyRefusesAnyOneByteChangedAndAnyCutOrAddition(t *testing.T) {
	record := exported(t)
	for i := range record {
		for _, flip := range []byte{0x01, 0x20, 0x80, 0xff} {
			changed := slices.Clone(record)
			changed[i] ^= flip
			if _, err := Verify(catalogue, changed); err == nil {
				t.Fatalf("byte %d XOR %#x passes", i, flip)
			}
		}
		if _, err := Verify(catalogue, record[:i]); err == nil {
			t.Fatalf("the first %d bytes pass", i)
		}
	}
	if _, err := Verify(catalogue, append(record, 0)); err == nil {
		t.Fatal("a longer file passes")
	}
}

func TestVerifyNamesWhatIsWrongWithAFile(t *testing.T) {
	record := exported(t)
	for want, data := range map[string][]byte{
		"not an exported": []byte("1. e4 e5"),
		"saved as text":   bytes.ReplaceAll(record, []byte("\n"), []byte("\r\n")),
		"at most 16 MiB":  make([]byte, MaxRecord+1),
		"damaged":         record[:100],
	} {
		if _, err := Verify(catalogue, data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
	older := func(string, engine.RulesVersion) (engine.Rules, bool) { return nil, false }
	if _, err := Verify(older, record); !errors.Is(err, ErrUnsupported) {
		t.Errorf("an unknown rules version: %v", err)
	}
}

func TestTermsAreCheckedBeforeSigning(t *testing.T) {
	for want, change := range map[string]func(*Terms){
		"more than a day":  func(t *Terms) { t.UnixMilli += 25 * time.Hour.Milliseconds() },
		"must be updated":  func(t *Terms) { t.Conditions.Version = 9 },
		"same identity":    func(t *Terms) { t.Players[Guest].Key = t.Players[Host].Key },
		"longer than 32":   func(t *Terms) { t.Players[Guest].Name = strings.Repeat("x", 33) },
		"has no option":    func(t *Terms) { t.Conditions.Options = engine.Options{"x": "1"} },
		"bad FEN":          func(t *Terms) { t.Conditions.Position = "x" },
		"chosen position":  func(t *Terms) { t.Conditions.Position, t.Conditions.Rated = "x", true },
		"a clock starts":   func(t *Terms) { t.Conditions.Time.Base = -1 },
		"colour choice is": func(t *Terms) { t.Conditions.Colour = 3 },
	} {
		terms := newTerms(blitz, [2]Secret{})
		change(&terms)
		if terms.Check(catalogue, epoch) == nil || !strings.Contains(terms.Check(catalogue, epoch).Error(), want) {
			t.Errorf("%v, want %q", terms.Check(catalogue, epoch), want)
		}
	}
	terms := newTerms(blitz, [2]Secret{})
	if _, err := terms.Open([2]Signature{terms.Sign(Host, identity(Host)), terms.Sign(Guest, identity(Host))}); err == nil {
		t.Error("the host signed for both")
	}
}

func TestEitherSecretCanChangeTheColoursAndThePosition(t *testing.T) {
	for seat := range 2 {
		sides, starts := map[engine.Side]bool{}, map[engine.Hash]bool{}
		for n := range byte(8) {
			var secrets [2]Secret
			secrets[seat][0] = n
			d := newUnlinkedDuel(t, Conditions{Game: "chess960", Version: 1}, secrets)
			d.link()
			if d.white.side() == d.black.side() || d.white.lane().Ply.Hash != d.black.lane().Ply.Hash {
				t.Fatal("the homes start differently")
			}
			sides[d.white.side()], starts[d.white.lane().Ply.Hash] = true, true
		}
		if len(sides) != 2 || len(starts) < 7 {
			t.Errorf("seat %d: %d colours and %d positions", seat, len(sides), len(starts))
		}
	}
}

func TestOnlyTheCanonicalEncodingIsRead(t *testing.T) {
	if _, err := canon.Decode[int]([]byte{0x18, 0x01}); err == nil {
		t.Error("a padded integer was read")
	}
	if _, err := canon.Decode[Secret](canon.Encode([]byte{1})); err == nil {
		t.Error("a short secret was read")
	}
}

func TestNamesArePlainAndCarryAFingerprint(t *testing.T) {
	if got := Label(" \u202eАня\x1b[0m\n\t♞ ", Key{0xab, 0xcd, 0xef}); got != "Аня[0m ♞ #abcdef" {
		t.Errorf("%q", got)
	}
}

func FuzzVerify(f *testing.F) {
	f.Add(exported(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		if r, err := Verify(catalogue, data); err == nil && !bytes.Equal(r.Export(), data) {
			t.Fatal("a record has two accepted forms")
		}
	})
}
