//go:build lab

package lab

import (
	"errors"
	"path/filepath"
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

func TestATournamentIsEnteredByInviteAndTakenBackOverTheInternetOnAnotherDevice(t *testing.T) {
	w := newWorld(t)
	r, home, spare := w.relay(), w.household(symmetric), w.household(symmetric)
	backup := filepath.Join(t.TempDir(), "key")
	check(t, errors.Join(home.cli("identity", "backup", backup).cmd.Wait(), spare.cli("identity", "restore", backup).cmd.Wait()))
	organiser := home.cli(append([]string{"tourney", "host", "standard", "--rounds", "1"}, internetFlags(r)...)...)
	var players []*process
	for range 2 {
		args := []string{"tourney", "join", organiser.field("tournament", "invite"), "--player", "bot:1"}
		players = append(players, w.household(symmetric).cli(append(args, internetFlags(r)...)...))
	}
	for _, p := range players {
		eventually(t, "both have entered", func() bool { return strings.Count(p.printed(), `"event":"joined"`) == 2 })
	}
	organiser.kill()
	organiser = spare.cli(append([]string{"resume"}, internetFlags(r)...)...)
	organiser.await(`"event":"tournament"`)
	organiser.typeLines("start")
	for _, p := range append(players, organiser) {
		p.await(`"event":"standings"`)
	}
}
