package lockstep

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"rookery/engine"
	"rookery/engine/games"
)

// show hands a spectator all that a home may show.
func (h *home) show(s *Spectator) (events []Event) {
	h.Helper()
	for _, item := range h.disk {
		if item.ForSpectators() {
			news, err := s.Receive(item, h.now.Wall)
			events = append(events, news...)
			if err != nil {
				h.Fatal(err)
			}
		}
	}
	s.SetTurnTimes(h.view().TurnTimes(h.now.Wall), h.now.Wall)
	return events
}

func TestALateSpectatorSeesThePlayersClocksAndResultButNotTheirChat(t *testing.T) {
	d := newDuel(t, blitz)
	d.play("f2f3 e7e5")
	d.white.must(Say{"between us"})
	d.wait(20 * time.Second)
	s := Spectate(catalogue, d.white.view().ID)
	if events := d.white.show(s); len(events) != 3 || len(s.View(d.now.Wall).Chat) != 0 {
		t.Fatalf("%+v", events)
	}
	if left := s.View(d.now.Wall).Clock(0, engine.White, d.now.Wall.Add(time.Second)); left != 159*time.Second {
		t.Errorf("White has %v", left)
	}
	d.play("g2g4 d8h4")
	// The other player repeats it all, and only the news counts.
	if events := d.black.show(s); len(events) != 3 || events[2] != (Ended{d.white.view().Result}) {
		t.Errorf("%+v", events)
	}
	public, err := Verify(catalogue, Share(d.white.disk))
	if err != nil || public.Result() != d.white.view().Result || bytes.Contains(public.Export(), []byte("between us")) {
		t.Fatalf("the public record: %v", err)
	}
	if !public.Merge(d.black.match.record) || public.Merge(d.black.match.record) || len(public.View().Chat) != 1 {
		t.Errorf("merging gave the chat %v", public.View().Chat)
	}
}

func TestASpectatorIsShownNothingOfAHiddenSetupUntilItIsRevealed(t *testing.T) {
	d := newDuel(t, Conditions{Game: "flick", Version: 1, Colour: HostIsWhite})
	game := d.white.lane().Ply.Step.Next
	d.white.must(Act{Action: d.chooseSetup(game, engine.White)})
	d.deliver()
	choice := []byte(d.white.lane().Chosen[engine.White])
	holds := func(item Item) bool { return bytes.Contains(item, choice) }
	shown := func(item Item) bool { return item.ForSpectators() && holds(item) }
	if !slices.ContainsFunc(d.white.disk, holds) || slices.ContainsFunc(d.white.disk, shown) {
		t.Fatal("the setup is not stored, or is shown")
	}
	d.black.must(Act{Action: d.chooseSetup(game, engine.Black)})
	d.deliver()
	s := Spectate(catalogue, d.white.view().ID)
	d.white.show(s)
	if s.View(d.now.Wall).Lanes[0].Ply.Hash != d.white.lane().Ply.Hash || !slices.ContainsFunc(d.white.disk, shown) {
		t.Error("the spectator lacks the revealed armies")
	}
}

func (d *duel) chooseSetup(game engine.Game, side engine.Side) engine.Action {
	entry, _ := games.Find("flick")
	return entry.Choose(game, engine.Brief{Side: side, Level: 1})
}

func TestASpectatorRefusesAnotherMatchAndAnyChangedByte(t *testing.T) {
	d := newDuel(t, casual)
	d.play("e2e4")
	items := d.white.match.record.Items()
	stranger := Spectate(catalogue, MatchID{1})
	_, _ = stranger.Receive(items[0], epoch)
	if _, err := stranger.Receive(items[1], epoch); err == nil || stranger.Record() != nil {
		t.Error("another match is taken")
	}
	s, move := Spectate(catalogue, d.white.view().ID), items[len(items)-1]
	for _, item := range items[:len(items)-1] {
		_, _ = s.Receive(item, epoch)
	}
	for i := range move {
		changed := slices.Clone(move)
		changed[i] ^= 1
		if _, err := s.Receive(changed, epoch); err == nil {
			t.Fatalf("byte %d is not checked", i)
		}
	}
	if events, err := s.Receive(move, epoch); err != nil || len(events) != 1 {
		t.Errorf("the true move gives %v, %v", events, err)
	}
}

func FuzzStatement(f *testing.F) {
	genuine := State(identity(Host), "a", "words")
	f.Add(genuine)
	f.Add(State(identity(Host), "b", "words"))
	f.Fuzz(func(t *testing.T, data []byte) {
		author, text, err := ReadStatement[string]("a", data)
		if taken := err == nil && author == KeyOf(identity(Host)); taken != bytes.Equal(data, genuine) ||
			taken && text != "words" {
			t.Errorf("%q, %v", text, err)
		}
	})
}
