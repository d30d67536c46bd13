package lockstep

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"rookery/engine"
	"rookery/engine/flick"
	"rookery/lockstep/canon"
)

func flickMatch(setup string) Conditions {
	return Conditions{
		Game: "flick", Version: 1, Options: engine.Options{"setup": setup},
		Colour: HostIsWhite, Time: TimeControl{Base: 180_000},
	}
}

func army(side engine.Side, number int) Act {
	return Act{Action: flick.Formations(side)[number].Action()}
}

// committed has both armies sealed and both commitments delivered. White's reveal is in its outbox.
func committed(t *testing.T, c Conditions) *duel {
	t.Helper()
	d := newDuel(t, c)
	d.white.must(army(engine.White, 1))
	d.black.must(army(engine.Black, 2))
	d.white.deliverTo(d.black)
	d.black.deliverTo(d.white)
	return d
}

// beforeTheReveal is all that a side sends until it has committed, with a restart and a resync. Only the commitment,
// which is a salted hash, is blanked, along with the signature over its entry and the two mentions of that entry's id.
func beforeTheReveal(t *testing.T, side engine.Side, formation int) (sent [][]byte) {
	t.Helper()
	d := newDuel(t, flickMatch("hidden"))
	h, other := d.both()[side], d.both()[side.Other()]
	h.must(army(side, formation))
	if side == engine.Black {
		other.must(army(engine.White, 0))
		other.deliverTo(h)
	}
	sent = h.outbox
	h.restart()
	h.match.Linked(d.now)
	h.flush()
	sent = append(sent, h.outbox...)
	if len(sent) != 2 {
		t.Fatalf("%s sent %d frames", side, len(sent))
	}
	commit, _ := canon.Decode[frame](sent[0])
	resync, _ := canon.Decode[frame](sent[1])
	head := h.match.record.head(0)
	for i := range sent {
		for _, blanked := range [][]byte{
			head.sealing.commitments[side][:], commit.Message.Signature[:], head.id[:], resync.Holds.All[:],
		} {
			sent[i] = bytes.Replace(sent[i], blanked, make([]byte, len(blanked)), 1)
		}
	}
	return sent
}

func TestBeforeTheRevealOnlyASaltedHashDependsOnTheFormation(t *testing.T) {
	for side := range engine.Nobody {
		want := beforeTheReveal(t, side, 0)
		for formation := range flick.Formations(side) {
			if got := beforeTheReveal(t, side, formation); !slices.EqualFunc(got, want, bytes.Equal) {
				t.Fatalf("%s's formation %d sends\n%x, and not\n%x", side, formation, got, want)
			}
		}
	}
}

func TestACommitmentCannotBeGuessedFromTheFormation(t *testing.T) {
	d := newDuel(t, flickMatch("hidden"))
	empty, seals := slices.Clone(d.white.disk), map[engine.Hash]bool{}
	for range 3 {
		d.white.disk = slices.Clone(empty)
		d.white.restart()
		d.link()
		d.white.must(army(engine.White, 0))
		seals[d.white.match.record.head(0).sealing.commitments[engine.White]] = true
	}
	if len(seals) != 3 {
		t.Errorf("one formation at one place of one match has %d commitments in three tries", len(seals))
	}
}

func TestARevealOfAnotherFormationForfeits(t *testing.T) {
	d := committed(t, flickMatch("hidden"))
	salt := d.black.match.choices[sealedTurn{Side: engine.Black}].Salt
	d.black.match.choices = map[sealedTurn]choice{}
	d.white.deliverTo(d.black)
	_ = d.white.receive(d.black.forge(entry{Kind: entryReveal, Action: army(engine.Black, 3).Action, Seal: salt}))
	d.deliver()
	d.want(Forfeit, engine.Win(engine.White, engine.Reason(Forfeit)))
}

func TestATrueRevealOfAnIllegalFormationForfeits(t *testing.T) {
	d := newDuel(t, flickMatch("hidden"))
	queens := engine.Action(bytes.ReplaceAll([]byte(army(engine.White, 0).Action), []byte("P"), []byte("Q")))
	d.white.refuses(Act{Action: queens}, "8 of the pawn")
	// A dishonest program skips that check. Its own replay then refuses the reveal, so that is forged too.
	if err := d.white.match.choose(sealedTurn{}, queens); err != nil {
		t.Fatal(err)
	}
	d.black.must(army(engine.Black, 0))
	d.wait(0)
	d.deliver()
	_ = d.black.receive(d.white.forge(entry{
		Kind: entryReveal, Action: queens, Seal: d.white.match.choices[sealedTurn{}].Salt,
	}))
	d.deliver()
	d.want(Forfeit, engine.Win(engine.Black, engine.Reason(Forfeit)))
}

func TestWhoeverWithholdsARevealLoses(t *testing.T) {
	untimed := flickMatch("hidden")
	untimed.Time = TimeControl{}
	for _, conditions := range []Conditions{flickMatch("hidden"), untimed} {
		for _, gone := range []bool{true, false} {
			for withholder := range engine.Nobody {
				d := committed(t, conditions)
				if withholder == engine.Black {
					d.white.deliverTo(d.black)
				}
				if gone {
					d.cut()
				}
				honest := d.both()[withholder.Other()]
				d.wait(claimAfter - time.Second)
				honest.refuses(ClaimWin{}, "withholds a reveal")
				d.wait(time.Second)
				if gone && !conditions.Time.Timed() {
					// The reveal may be in the post. Coming back gives no chance to claim.
					honest.refuses(ClaimWin{}, "withholds a reveal")
					honest.match.Linked(d.now)
					honest.refuses(ClaimWin{}, "withholds a reveal")
					d.wait(idleLimit)
				}
				honest.must(ClaimWin{})
				if verified, err := Verify(catalogue, honest.match.record.Export()); err != nil ||
					verified.Result().Outcome != engine.Win(withholder.Other(), Abandonment) {
					t.Errorf("%s withholds: %+v, %v", withholder, honest.view().Result, err)
				}
			}
		}
	}
}

func TestAPlayerKilledAfterCommittingRevealsAfterARestart(t *testing.T) {
	d := committed(t, flickMatch("hidden"))
	for _, h := range d.both() {
		h.restart()
	}
	if got := d.black.lane().Chosen; got != [2]engine.Action{engine.Black: army(engine.Black, 2).Action} {
		t.Errorf("Black's home has chosen %q", got)
	}
	d.link()
	d.play("w14>16384")
	line := d.black.lane().Ply.Line()
	if len(line) != 4 || line[1].Step.Label != "Fortress" || line[2].Step.Label != "Phalanx" ||
		line[3].Hash != d.white.lane().Ply.Hash {
		t.Errorf("%d plies", len(line))
	}
}

func TestInAnOpenSetupBlackSeesWhitesArmyAndNoClockRuns(t *testing.T) {
	d := newDuel(t, flickMatch("open"))
	d.black.refuses(army(engine.Black, 0), "White's turn")
	for _, h := range d.both() {
		d.wait(55 * time.Second)
		h.must(army(h.side(), 1))
		d.deliver()
		if d.black.lane().Ply.Action != army(h.side(), 1).Action || h.clock(h.side()) != 180*time.Second {
			t.Errorf("after %s's setup: %q with %v left", h.side(), d.black.lane().Ply.Action, h.clock(h.side()))
		}
		h.refuses(Propose{Kind: TakebackOffer}, "no move to take back")
	}
}

func TestAnOpponentWhoIsStillArrangingCannotBeAbortedOn(t *testing.T) {
	d := newDuel(t, flickMatch("hidden"))
	d.white.must(army(engine.White, 0))
	d.deliver()
	d.wait(65 * time.Second)
	d.white.refuses(Abort{}, "setup time")
	d.cut()
	if !d.white.view().CanAbort {
		t.Error("White has to wait for an opponent who is gone")
	}
	d.link()
	d.wait(25 * time.Second)
	d.white.must(Abort{})
}

func TestTheTimeThatAShotTakesIsFree(t *testing.T) {
	d := committed(t, flickMatch("hidden"))
	d.deliver()
	d.play("w14>16384")
	pause := d.black.lane().Ply.Step.Pause
	d.wait(pause + time.Second)
	if pause <= flick.Fade || d.white.clock(engine.Black) != 179*time.Second {
		t.Errorf("after a shot of %v, Black has %v", pause, d.white.clock(engine.Black))
	}
}
