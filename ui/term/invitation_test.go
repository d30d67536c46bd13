package term

import (
	"strings"
	"testing"
)

func (p *program) wantFailure(text string) {
	p.Helper()
	if status := p.wait(); status != exitFault || !strings.Contains(p.errOut.String(), text) {
		p.Errorf("status %d, and not %q but: %s", status, text, p.errOut.String())
	}
}

func TestACodeSeatsOneGuestWhoIsFirstToldTheTerms(t *testing.T) {
	t.Parallel()
	host := runOnline(t, t.TempDir(), "host", "standard", "--private", "--color", "white", "--time", "3+2", "--name", "Ann")
	invite := host.await("invite")
	join := func(args ...string) *program {
		return runOnline(t, t.TempDir(), append(args, "--peer", invite.Addrs[0])...)
	}
	join("join", invite.Code[1:]).wantFailure("typing slip")
	join("tourney", "join", invite.Code).wantFailure("for a match")
	guest := join(append([]string{"join"}, strings.Split(strings.ToLower(invite.Code), "-")...)...)
	if terms := guest.await("terms"); terms.Name != "Ann" || terms.Game != "standard" || terms.Time != "3+2" ||
		terms.Side != "black" {
		t.Errorf("%+v", terms)
	}
	guest.await("start")
	join("join", invite.Code).wantFailure("has been used")
	host.typeLines("resign")
	wantBlackToWin(t, host, guest, "resignation")
}

func TestATournamentsCodeServesEveryEntrantAndOneWhoComesBack(t *testing.T) {
	t.Parallel()
	homes := [3]string{t.TempDir(), t.TempDir(), t.TempDir()}
	found := func() *program { return runOnline(t, homes[0], "tourney", "host", "standard", "--rounds", "1") }
	organiser := found()
	told := organiser.await("tournament")
	enter := func(home string) *program {
		return runOnline(t, home, "tourney", "join", told.Code[:4], told.Code[5:], "--player", "bot:0", "--peer", told.Addrs[0])
	}
	runOnline(t, t.TempDir(), "join", told.Code, "--peer", told.Addrs[0]).wantFailure("tourney join")
	first := enter(homes[1])
	organiser.await("joined")
	second := enter(homes[2])
	organiser.await("joined")
	if entered := second.await("tournament"); entered.Tournament != told.Tournament || entered.Code != "" {
		t.Errorf("%+v", entered)
	}
	// The organiser's restart ends the code, but not an entrant's way back.
	second.await("joined")
	second.kill()
	organiser.kill()
	organiser, second = found(), enter(homes[2])
	if again := organiser.await("tournament"); again.Code == told.Code || len(again.Code) != len(told.Code) {
		t.Errorf("the code %q follows %q", again.Code, told.Code)
	}
	organiser.typeLines("start")
	for _, p := range []*program{first, second} {
		p.await("start")
	}
}
