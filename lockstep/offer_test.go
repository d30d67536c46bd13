package lockstep

import (
	"crypto/ed25519"
	"slices"
	"strings"
	"testing"

	"rookery/engine"
)

func TestADrawIsAgreedOnlyOnceItsEntryExists(t *testing.T) {
	d := newDuel(t, blitz)
	d.play("e2e4 e7e5")
	d.white.must(Propose{Kind: DrawOffer})
	d.deliver()
	d.black.must(Answer{Kind: DrawOffer, Accept: true})
	if d.black.view().Result.Over() {
		t.Fatal("the waiting player's acceptance ended the match")
	}
	d.deliver()
	d.want(Proved, engine.Draw(Agreement))
}

func TestADrawOfferedBeforeMovingGoesWithTheMove(t *testing.T) {
	d := newDuel(t, casual)
	d.white.must(Propose{Kind: DrawOffer})
	d.play("e2e4")
	if got := d.black.lane().Offers; !slices.Equal(got, []Offer{{engine.White, DrawOffer}}) {
		t.Fatalf("offers: %v", got)
	}
	d.black.must(Propose{Kind: DrawOffer})
	d.deliver()
	d.want(Proved, engine.Draw(Agreement))
}

func TestAnOfferLapsesWithTheNextEntry(t *testing.T) {
	d := newDuel(t, casual)
	d.black.must(Propose{Kind: DrawOffer})
	d.play("e2e4 e7e5")
	d.white.refuses(Answer{Kind: DrawOffer, Accept: true}, "no draw is on offer")
	stale := d.white.match.record.offers[d.white.match.record.lanes[0][0].id][0].signed
	_ = d.black.receive(d.white.forge(entry{Kind: entryAgree, Offer: stale}))
	d.deliver()
	d.want(Forfeit, engine.Win(engine.Black, "forfeit"))
}

func TestADeclinedOfferIsWithdrawnAndCannotBeRepeatedAtThatMove(t *testing.T) {
	d := newDuel(t, casual)
	d.black.must(Propose{Kind: DrawOffer})
	d.deliver()
	d.white.must(Answer{Kind: DrawOffer})
	d.deliver()
	if !slices.Contains(d.black.events, Event(Declined{0, Offer{engine.Black, DrawOffer}})) || d.black.lane().Offers != nil {
		t.Errorf("Black saw %v", d.black.events)
	}
	d.black.refuses(Propose{Kind: DrawOffer}, "already been offered")
}

func TestATakebackUndoesTheAskersLastMove(t *testing.T) {
	for moves, want := range map[string]engine.Action{"e2e4 e7e5 g1f3": "e7e5", "e2e4 e7e5 g1f3 b8c6": "e7e5", "e2e4": ""} {
		d := newDuel(t, blitz)
		d.play(moves)
		d.white.must(Propose{Kind: TakebackOffer})
		d.deliver()
		d.black.must(Answer{Kind: TakebackOffer, Accept: true})
		d.deliver()
		if d.white.lane().Ply.Action != want || d.black.lane().Ply.Action != want {
			t.Errorf("after %s the last move is %q", moves, d.white.lane().Ply.Action)
		}
		d.play("d2d4")
		d.want(Unfinished, engine.Outcome{})
	}
}

func TestCrossingTakebackRequestsCanStillBeAccepted(t *testing.T) {
	d := newDuel(t, casual)
	d.play("e2e4 e7e5")
	d.white.must(Propose{Kind: TakebackOffer})
	d.black.must(Propose{Kind: TakebackOffer})
	d.deliver()
	d.black.must(Answer{Kind: TakebackOffer, Accept: true})
	d.deliver()
	if n := d.black.lane().Ply.Number; n != 0 {
		t.Errorf("at ply %d", n)
	}
}

func TestARatedMatchHasNoTakebacks(t *testing.T) {
	rated := casual
	rated.Rated = true
	d := newDuel(t, rated)
	d.play("e2e4")
	d.white.refuses(Propose{Kind: TakebackOffer}, "rated")
}

func TestADrawIsClaimedAtTheRepetitionOrWithTheMoveThatBringsIt(t *testing.T) {
	const almost = "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1"
	d := newDuel(t, blitz)
	d.play(almost)
	d.black.refuses(ClaimDraw{}, "no draw")
	d.black.refuses(ClaimDraw{Action: "e7e5"}, "no draw")
	d.black.must(ClaimDraw{Action: "f6g8"})
	d.deliver()
	d.want(Proved, engine.Draw(engine.Threefold))

	d = newDuel(t, blitz)
	d.play(almost + " f6g8")
	d.black.refuses(ClaimDraw{}, "White's turn")
	d.white.must(ClaimDraw{})
	d.deliver()
	d.want(Proved, engine.Draw(engine.Threefold))
}

func TestChatIsPlainLimitedAndMayRepeat(t *testing.T) {
	d := newDuel(t, casual)
	d.white.must(Say{"hi"})
	d.white.must(Say{"hi"})
	d.white.refuses(Say{strings.Repeat("é", MaxChat+1)}, "at most 500")
	d.deliver()
	_ = d.black.receive(d.white.forgeNote(note{Text: "a\x1b[2J\u202eb\nc"}))
	want := []Said{{engine.White, "hi"}, {engine.White, "hi"}, {engine.White, "a[2Jb c"}}
	if got := d.black.view().Chat; !slices.Equal(got, want) {
		t.Errorf("chat: %q", got)
	}
}

func TestALocalMatchStartsAtOnceAndAStaleActionIsRefused(t *testing.T) {
	secrets, now := [2]Secret{{1}, {2}}, Instant{Wall: epoch}
	config := Config{Catalogue: catalogue, Identities: []ed25519.PrivateKey{identity(Host), identity(Guest)}}
	m, _, err := Resume(config, opening(t, newTerms(casual, secrets), secrets[:]...), now)
	if err != nil {
		t.Fatal(err)
	}
	start := m.View(now).Lanes[0].Ply
	if err := m.Do(engine.White, Act{Action: "e2e4", After: start}, now); err != nil {
		t.Fatal(err)
	}
	if err := m.Do(engine.Black, Act{Action: "e7e5", After: start}, now); err == nil {
		t.Error("an action chosen for an earlier position was played")
	}
	if out := m.Drain(); out.Send != nil || len(out.Events) != 2 {
		t.Errorf("%+v", out)
	}
}
