//go:build lab

package lab

import (
	"strings"
	"testing"
)

func TestACodeSeatsANeighbourOnce(t *testing.T) {
	hosts := newParty(t, 3)
	d := &duel{TB: t, white: hosts[0].cli("host", "standard", "--color", "white", "--private")}
	code := d.white.field("invite", "code")
	d.black = hosts[1].cli(append([]string{"join"}, strings.Split(strings.ToLower(code), "-")...)...)
	d.await(`"event":"start"`)
	hosts[2].cli("join", code).await("that code has been used")
	d.finish()
}

func TestACodeSeatsAGuestOverTheInternetAndModeLANSendsNothingForIt(t *testing.T) {
	w := newWorld(t)
	r, a, b := w.relay(), w.household(symmetric), w.household(symmetric)
	d := &duel{TB: t, white: a.cli(append([]string{"host", "standard", "--color", "white", "--private"}, internetFlags(r)...)...)}
	code, quiet := d.white.field("invite", "code"), b.watch("")
	b.cli("join", code).awaitExit("join again with --network internet")
	if !quiet() {
		t.Error("packets left the network")
	}
	d.black = b.cli(append([]string{"join", code}, internetFlags(r)...)...)
	d.black.await(`"event":"terms"`)
	d.settles(relayed)
	d.finish()
}

func TestATournamentIsEnteredByCodeAndPlayedOverTheInternetThroughItsOrganisersRestart(t *testing.T) {
	w := newWorld(t)
	r, home := w.relay(), w.household(symmetric)
	organiser := home.cli(append([]string{"tourney", "host", "standard", "--rounds", "1"}, internetFlags(r)...)...)
	code := organiser.field("tournament", "code")
	var players []*process
	for range 2 {
		players = append(players, w.household(symmetric).cli(append([]string{"tourney", "join", code}, internetFlags(r)...)...))
	}
	eventually(t, "both have entered", func() bool { return strings.Count(organiser.printed(), `"event":"joined"`) == 2 })
	organiser.kill()
	organiser = home.cli("resume")
	organiser.typeLines("start")
	d := &duel{TB: t, white: players[0], black: players[1]}
	if players[0].field("start", "side") == "black" {
		d.white, d.black = d.black, d.white
	}
	d.finish()
	organiser.await(`"event":"standings"`)
	d.await(`"event":"standings"`)
}
