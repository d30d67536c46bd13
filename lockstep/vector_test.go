package lockstep

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"regexp"
	"strings"
	"testing"

	"rookery/engine"
	"rookery/lockstep/canon"
)

// A value in the test vector is its name, a colon, and indented lines of hexadecimal.
var vectorValue = regexp.MustCompile(`(?m)^([a-zA-Z' ]+):\n((?:  [0-9a-f]+\n)+)`)

func TestTheDocumentedVectorIsWhatTheCodeMakes(t *testing.T) {
	secrets := [2]Secret{{1}, {2}}
	d := newUnlinkedDuel(t, Conditions{Game: "standard", Version: 1, Time: blitz.Time}, secrets)
	d.link()
	d.play("e2e4")
	r := d.white.match.record
	d.both()[r.seatOf(engine.Black)].must(Resign{})
	d.deliver()

	bytesOf := func(h engine.Hash) []byte { return h[:] }
	move, resignation := r.messages[4], r.messages[5]
	made := map[string][]byte{
		"terms":             canon.Encode(r.terms),
		"match id":          r.id[:],
		"start seed":        bytesOf(r.draw("seed", secrets[Host], secrets[Guest])),
		"host's side":       {byte(r.sides[Host])},
		"lane root":         r.lanes[0][0].id[:],
		"state after move":  r.head(0).game().AppendState(nil),
		"entry frame":       canon.Encode(frame{Message: &move.envelope}),
		"entry id":          move.id[:],
		"resignation frame": canon.Encode(frame{Message: &resignation.envelope}),
		"holdings frame":    canon.Encode(frame{Holds: r.holdings()}),
		"closing hash":      bytesOf(r.Result().Hash),
		"hash of export":    bytesOf(sha256.Sum256(r.Export())),

		"closing hash if aborted": bytesOf(r.result(Aborted, engine.Draw("aborted"), nil).Hash),
		"sealed choice":           bytesOf(commitment(r.id, 0, 2, engine.Black, "a", [32]byte{3})),
		"chance seed":             bytesOf(engine.Hash(chanceSeed("a", "b"))),
	}

	page, err := os.ReadFile("../docs/dev/encoding.md")
	if err != nil {
		t.Fatal(err)
	}
	documented := map[string]string{}
	for _, value := range vectorValue.FindAllStringSubmatch(strings.ReplaceAll(string(page), "\r", ""), -1) {
		documented[value[1]] = strings.Join(strings.Fields(value[2]), "")
	}
	for name, value := range made {
		if documented[name] != hex.EncodeToString(value) {
			t.Errorf("%s is %x, but the page has %q", name, value, documented[name])
		}
	}
	if len(documented) != len(made) {
		t.Errorf("the page has %d values, and %d are checked", len(documented), len(made))
	}
}
