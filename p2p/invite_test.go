package p2p

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	ma "github.com/multiformats/go-multiaddr"

	"rookery/lockstep"
)

var sample = Invite{Host: lockstep.Key{1}, Token: Token{2}, given: true, addrs: []ma.Multiaddr{
	ma.StringCast("/ip4/192.168.1.5/udp/4001/quic-v1"), ma.StringCast("/ip6/fd00::5/tcp/4001"),
}}

func TestAnInviteSurvivesAChat(t *testing.T) {
	text := sample.String()
	var quoted, spaced []string
	for line := range slices.Chunk([]byte(text), 30) {
		quoted, spaced = append(quoted, "> "+string(line)), append(spaced, string(line))
	}
	for _, pasted := range []string{
		text, strings.ToUpper(text), "Join me: " + text + " and bring snacks", "“" + text + "”.", "`" + text + "`",
		"Rookery: here you go\n" + text + "thanks", strings.Join(quoted, "\r\n"),
		strings.Join(spaced, "\u200b "), strings.Join(spaced, "-\n"),
	} {
		if got, err := ParseInvite(pasted); err != nil || !reflect.DeepEqual(got, sample) {
			t.Errorf("%q: %v", pasted, err)
		}
	}
}

func TestABrokenInviteIsRefusedWithItsCause(t *testing.T) {
	text := sample.String()
	for pasted, want := range map[string]string{
		"": "not an invite", "hello": "not an invite", "rookery:": "cut short", text[:len(text)-1]: "cut short",
		text[:40] + "1" + text[41:]: "damaged",
	} {
		if _, err := ParseInvite(pasted); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", pasted, err, want)
		}
	}
	for i := len(inviteScheme); i < len(text); i++ {
		other := inviteAlphabet[(strings.IndexByte(inviteAlphabet, text[i])+16)%32]
		if _, err := ParseInvite(text[:i] + string(other) + text[i+1:]); err == nil {
			t.Errorf("a wrong letter at %d passes", i)
		}
	}
}

func FuzzParseInvite(f *testing.F) {
	f.Add(sample.String())
	f.Add("Rookery: rookery:aaaaaaaaaaaaaaaa")
	f.Fuzz(func(t *testing.T, text string) {
		if invite, err := ParseInvite(text); err == nil {
			if again, err := ParseInvite(invite.String()); err != nil || again.String() != invite.String() {
				t.Fatalf("%q does not read back: %v", invite, err)
			}
		}
	})
}
