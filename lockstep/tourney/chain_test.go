package tourney

import (
	"crypto/ed25519"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/canon"
	"rookery/lockstep/matchtest"
)

var identities = sync.OnceValue(func() (all []ed25519.PrivateKey) {
	for i := range maxPlayers + 2 {
		seed := sha256.Sum256(fmt.Append(nil, i))
		all = append(all, ed25519.NewKeyFromSeed(seed[:]))
	}
	return all
})

func key(player int) lockstep.Key   { return lockstep.KeyOf(identities()[player]) }
func organiser() ed25519.PrivateKey { return identities()[maxPlayers+1] }

// An office is an organiser at work.
type office struct {
	tb testing.TB
	*Tournament
	chain []Entry
}

func charter(format Format, rounds int) Charter {
	return Charter{Format: format, Rounds: rounds, Wait: 60_000, Scoring: CurrentScoring, Conditions: lockstep.Conditions{
		Game: "standard", Version: 1, Colour: lockstep.HostIsWhite, Rated: true, Time: lockstep.TimeControl{Base: 60_000},
	}}
}

func newOffice(tb testing.TB, format Format, rounds, players int) *office {
	tb.Helper()
	return officeUnder(tb, charter(format, rounds), players)
}

func officeUnder(tb testing.TB, c Charter, players int) *office {
	tb.Helper()
	first := Found(organiser(), c)
	t, err := Open(games.Lookup, first)
	if err != nil {
		tb.Fatal(err)
	}
	o := &office{tb, t, []Entry{first}}
	for i := range players {
		o.must(Decision{Admit: &Entrant{Key: key(i), Name: fmt.Sprint("p", i)}})
	}
	return o
}

func (o *office) must(d Decision) {
	o.tb.Helper()
	e := o.Sign(organiser(), d)
	next, err := o.Apply(e)
	if err != nil {
		o.tb.Fatal(err)
	}
	o.Tournament, o.chain = next, append(o.chain, e)
}

func (o *office) refuses(e Entry, want string) {
	o.tb.Helper()
	if _, err := o.Apply(e); err == nil || !strings.Contains(err.Error(), want) {
		o.tb.Errorf("%v, want %q", err, want)
	}
}

func (o *office) nextRound() bool {
	d, possible := o.NextDraw()
	if possible {
		o.must(Decision{Pair: &d})
	}
	return possible
}

func (o *office) game() Game { return o.Current().Games[0] }

func (o *office) terms() lockstep.Terms {
	terms := lockstep.Terms{
		Conditions: o.Conditions, Pairing: o.Pairing(o.game()), Edition: lockstep.CurrentEdition, Arbiter: o.Organiser,
	}
	for seat, player := range o.game().Players {
		terms.Players[seat] = lockstep.Player{Key: player, Commitment: lockstep.Secret{byte(seat)}.Commitment(player)}
	}
	return terms
}

// play gives the record of some moves, after which each side that is named finds itself alone and has its intent.
func (o *office) play(terms lockstep.Terms, moves string, alone map[engine.Side]lockstep.Intent) []byte {
	o.tb.Helper()
	check := func(err error) {
		if err != nil {
			o.tb.Fatal(err)
		}
	}
	var signatures [2]lockstep.Signature
	var both []ed25519.PrivateKey
	for seat, p := range terms.Players {
		both = append(both, identities()[o.index(p.Key)])
		signatures[seat] = terms.Sign(lockstep.Seat(seat), both[seat])
	}
	items, err := terms.Open(signatures, lockstep.Secret{0}, lockstep.Secret{1})
	check(err)
	now := lockstep.Instant{Wall: time.UnixMilli(0)}
	m, _, err := lockstep.Resume(lockstep.Config{Catalogue: games.Lookup, Identities: both}, items, now)
	check(err)
	for i, move := range strings.Fields(moves) {
		check(m.Do(engine.Side(i%2), lockstep.Act{Action: engine.Action(move)}, now))
	}
	items = append(items, m.Drain().Store...)
	for side, intent := range alone {
		items = append(items, matchtest.Alone(o.tb, games.Lookup, both[side], items, intent)...)
	}
	record, err := lockstep.Replay(games.Lookup, items)
	check(err)
	return record.Export()
}

func (o *office) report(side engine.Side, record []byte, wantNews bool, want Score) {
	o.tb.Helper()
	d, news, err := o.Report(o.game().Players[side], record)
	if err != nil || news != wantNews {
		o.tb.Fatalf("news: %v (%v)", news, err)
	}
	if news {
		o.must(d)
	}
	if got := o.game().Score(); got != want {
		o.tb.Fatalf("the score is %v, want %v", got, want)
	}
}

const foolsMate = "f2f3 e7e5 g2g4 d8h4"

func started(tb testing.TB) *office {
	tb.Helper()
	o := newOffice(tb, Swiss, 3, 4)
	o.nextRound()
	return o
}

func TestARecordScoresItsGameOnceAndAnybodyWhoReplaysTheChainAgrees(t *testing.T) {
	o := started(t)
	before, record := o.Tournament, o.play(o.terms(), foolsMate, nil)
	o.report(engine.White, o.play(o.terms(), "f2f3", nil), false, Undecided)
	o.report(engine.Black, record, true, BlackWins)
	o.report(engine.White, record, false, BlackWins)
	o.refuses(o.Sign(organiser(), Decision{Record: record}), "adds no result")
	if before.Current().Games[0].Score() != Undecided {
		t.Error("an earlier state has changed")
	}
	replayed, err := Open(games.Lookup, o.chain[0])
	for _, e := range o.chain[1:] {
		if err == nil {
			replayed, err = replayed.Apply(e)
		}
	}
	if err != nil || !slices.Equal(replayed.Standings(), o.Standings()) ||
		replayed.Standings()[0].Key != o.game().Players[engine.Black] {
		t.Errorf("%v", err)
	}
}

func TestALosersEarlyCopyWithAClaimOrAnAbortGivesWayToTheWholeRecord(t *testing.T) {
	o := started(t)
	terms := o.terms()
	aborted := o.play(terms, "f2f3", map[engine.Side]lockstep.Intent{engine.White: lockstep.Abort{}})
	claimed := o.play(terms, "f2f3 e7e5 g2g4", map[engine.Side]lockstep.Intent{engine.White: lockstep.ClaimWin{}})
	o.report(engine.White, aborted, true, Undecided)
	if slices.Equal(o.Pairing(o.game()), terms.Pairing) || !o.game().Open() {
		t.Error("no new attempt follows the abort")
	}
	o.report(engine.White, claimed, true, WhiteWins)
	o.report(engine.Black, o.play(terms, "f2f3 e7e5 g2g4 a7a6 a2a3", nil), true, Undecided)
	o.report(engine.Black, o.play(terms, "f2f3 e7e5 g2g4 a7a6 a2a3 d8h4", nil), true, BlackWins)
	o.report(engine.White, claimed, false, BlackWins)
	o.report(engine.White, aborted, false, BlackWins)
}

func TestADisputeOrThreeAbortsWaitForARulingWhichCanBeTakenBack(t *testing.T) {
	disputed, aborted := started(t), started(t)
	claim := func(side engine.Side, moves string) []byte {
		return disputed.play(disputed.terms(), moves, map[engine.Side]lockstep.Intent{side: lockstep.ClaimWin{}})
	}
	disputed.report(engine.White, claim(engine.White, "e2e4 e7e5 g1f3"), true, WhiteWins)
	disputed.report(engine.Black, claim(engine.Black, "e2e4 e7e5"), true, Undecided)
	for range maxAborts {
		aborted.report(engine.Black, aborted.play(aborted.terms(), "",
			map[engine.Side]lockstep.Intent{engine.Black: lockstep.Abort{}}), true, Undecided)
	}
	for _, o := range []*office{disputed, aborted} {
		for _, score := range []Score{Drawn, Undecided} {
			o.must(Decision{Rule: &Ruling{Board: o.game().Board, Score: score}})
			if o.game().Score() != score || o.game().NeedsRuling() != (score == Undecided) {
				t.Errorf("%+v", o.game())
			}
		}
	}
}

func TestARecordOfOtherTermsOrFromAStrangerIsRefused(t *testing.T) {
	o := started(t)
	for name, change := range map[string]func(*lockstep.Terms){
		"no pairing":      func(terms *lockstep.Terms) { terms.Pairing = nil },
		"another board":   func(terms *lockstep.Terms) { terms.Pairing = o.Pairing(o.Current().Games[1]) },
		"another event":   func(terms *lockstep.Terms) { terms.Pairing = newOffice(t, Swiss, 2, 0).Pairing(o.game()) },
		"a later try":     func(terms *lockstep.Terms) { terms.Pairing[len(terms.Pairing)-1]++ },
		"another arbiter": func(terms *lockstep.Terms) { terms.Arbiter = key(0) },
		"no arbiter":      func(terms *lockstep.Terms) { terms.Arbiter, terms.Edition = lockstep.Key{}, 0 },
		"another clock":   func(terms *lockstep.Terms) { terms.Conditions.Time.Increment = 1 },
		"colour swapped":  func(terms *lockstep.Terms) { slices.Reverse(terms.Players[:]) },
	} {
		t.Log(name)
		terms := o.terms()
		change(&terms)
		o.refuses(o.Sign(organiser(), Decision{Record: o.play(terms, "", nil)}), "not one of this tournament's")
	}
	record := o.play(o.terms(), foolsMate, nil)
	if _, _, err := o.Report(key(99), record); err == nil {
		t.Error("a stranger reported")
	}
	record[len(record)-1]++
	o.refuses(o.Sign(organiser(), Decision{Record: record}), "not signed")
}

func TestForgedRepeatedOversizedAndUnfairEntriesAreRefused(t *testing.T) {
	o := started(t)
	end := o.Sign(organiser(), Decision{End: true})
	o.refuses(o.Sign(identities()[0], Decision{End: true}), "not signed by the organiser")
	o.refuses(append(slices.Clone(end[:len(end)-1]), 0), "signature is false")
	o.refuses(o.chain[len(o.chain)-1], "does not follow")
	o.refuses(o.Sign(organiser(), Decision{Record: make([]byte, MaxEntry)}), "at most")
	first := Draw{Pairs: [][2]lockstep.Key{o.game().Players, o.Current().Games[1].Players}}
	o.refuses(o.Sign(organiser(), Decision{Pair: &first}), "not finished")
	for _, g := range o.Current().Games {
		o.must(Decision{Rule: &Ruling{Board: g.Board, Score: Drawn}})
	}
	for want, d := range map[string]Decision{
		"already met":       {Pair: &first},
		"every player once": {Pair: &Draw{Pairs: [][2]lockstep.Key{{key(0), key(1)}, {key(0), key(3)}}}},
		"at most one bye":   {Pair: &Draw{Pairs: [][2]lockstep.Key{{key(0), key(1)}}, Byes: []lockstep.Key{key(2), key(3)}}},
		"has no board":      {Rule: &Ruling{Board: Board{Round: 1, Number: 3}}},
		"unknown score":     {Rule: &Ruling{Board: o.game().Board, Score: 9}},
		"already joined":    {Admit: &Entrant{Key: key(0)}},
		"longer than":       {Admit: &Entrant{Key: key(9), Name: strings.Repeat("x", 33)}},
		"not in the":        {Withdraw: new(key(9))},
		"one charter":       {Charter: &o.Charter},
		"exactly one":       {},
	} {
		o.refuses(o.Sign(organiser(), d), want)
	}
	o.must(Decision{End: true})
	o.refuses(o.Sign(organiser(), Decision{Admit: &Entrant{Key: key(9)}}), "is over")
	full := newOffice(t, Swiss, 0, maxPlayers)
	full.refuses(full.Sign(organiser(), Decision{Admit: &Entrant{Key: key(maxPlayers)}}), "is full")
}

// The fuzzer's bytes are signed, or it would never get past the signature.
func FuzzDecision(f *testing.F) {
	o := started(f)
	for _, d := range []Decision{
		{End: true}, {Withdraw: new(key(1))}, {Rule: &Ruling{Board: o.game().Board}},
		{Record: o.play(o.terms(), foolsMate, nil)}, {Extend: 1}, {Move: &Move{Player: key(0), Device: key(1)}},
		{Rest: &Rest{Player: key(0), Leave: HalfBye}}, {Rate: []Seeding{{Player: key(0)}}}, {Deputy: new(key(1))},
	} {
		f.Add(canon.Encode(d))
	}
	for _, g := range o.Current().Games[1:] {
		o.must(Decision{Rule: &Ruling{Board: g.Board, Score: Drawn}})
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := o.Apply(data); err == nil {
			t.Fatal("an unsigned entry is taken")
		}
		d, _ := canon.Decode[Decision](data)
		if next, err := o.Apply(o.Sign(organiser(), d)); err == nil {
			next.NextDraw()
			if len(next.Standings()) != len(next.Field) {
				t.Fatal("a player has no standing")
			}
		}
	})
}

func TestAReplayBeginsAGameAnewAndARulingThatDiffersStopsItsRating(t *testing.T) {
	o := started(t)
	board, first := o.game().Board, o.play(o.terms(), foolsMate, nil)
	o.refuses(o.Sign(organiser(), Decision{Replay: &board}), "once it has ended")
	o.report(engine.Black, first, true, BlackWins)
	record, err := lockstep.Verify(games.Lookup, first)
	for _, c := range []struct {
		Decision
		counts bool
	}{
		{Decision{Rule: &Ruling{Board: board, Score: Drawn}}, false},
		{Decision{Rule: &Ruling{Board: board, Score: BlackWins}}, true},
		{Decision{Rule: &Ruling{Board: board, Score: BothLose}}, false},
		{Decision{Rule: &Ruling{Board: board}}, true},
		{Decision{Replay: &board}, false},
	} {
		o.must(c.Decision)
		if err == nil {
			_, err = record.AddRuling(o.Notices[len(o.Notices)-1])
		}
		if err != nil || record.View().Bearing.Counts != c.counts {
			t.Fatalf("after %+v the record bears %+v (%v)", c.Rule, record.View().Bearing, err)
		}
	}
	if _, _, err := o.Report(o.game().Players[engine.Black], first); err == nil || !o.game().Open() {
		t.Error("the first match still scores")
	}
	o.report(engine.White, o.play(o.terms(), "e2e4 f7f6 d2d4 g7g5 d1h5", nil), true, WhiteWins)
	o.must(Decision{Rule: &Ruling{Board: o.Current().Games[1].Board, Score: Drawn}})
	o.nextRound()
	o.refuses(o.Sign(organiser(), Decision{Replay: &board}), "current round")
}

func TestAPlayerMayChangeNameOnlySoOften(t *testing.T) {
	o := newOffice(t, Swiss, 0, 2)
	refused := func(e Entrant) bool {
		_, err := o.Apply(o.Sign(organiser(), Decision{Rename: &e}))
		return err != nil
	}
	if !refused(Entrant{Key: key(2), Name: "stranger"}) || !refused(Entrant{Key: key(0), Name: strings.Repeat("x", 33)}) {
		t.Error("a stranger, or a name that is too long, is taken")
	}
	before := o.Tournament
	for i := range maxRenames {
		o.must(Decision{Rename: &Entrant{Key: key(0), Name: fmt.Sprint(i)}})
	}
	if !refused(Entrant{Key: key(0), Name: "again"}) || o.Field[0].Name != "49" || before.Field[0].Name != "p0" {
		t.Errorf("%+v, and before %+v", o.Field, before.Field)
	}
}
