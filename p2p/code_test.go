package p2p

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"rookery/lockstep"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/p2ptest"
	"rookery/p2p/internal/shortcode"
)

func offerCode(ctx context.Context, host *Node, lasts time.Duration) (*OpenCode, Token) {
	token := NewToken()
	host.Announce(Status{Name: "Host"})
	return host.OfferCode(ctx, lasts, func() Destination { return Destination{Invite: host.Invite(token)} }), token
}

func follow(ctx context.Context, guest *Node, text string) (Destination, error) {
	invitation, err := ParseInvitation(text)
	if err != nil {
		return Destination{}, err
	}
	return guest.Follow(ctx, invitation)
}

func TestACodeLeadsToItsInviteUntilItIsUsedOrExpires(t *testing.T) {
	host := startNode(t, Config{})
	guest := startNode(t, Config{Peers: host.Addrs()})
	open, use := context.WithCancel(t.Context())
	defer use()
	code, token := offerCode(open, host, time.Hour)
	// Spent codes make room, and an open one stays.
	var brief *OpenCode
	for range 9 {
		brief, _ = offerCode(t.Context(), host, time.Millisecond)
		<-brief.Expired()
	}
	to, err := follow(t.Context(), guest, code.String())
	if err != nil || to.Invite.Token != token || to.Invite.Host != host.host.Key {
		t.Fatalf("%v (%v)", to, err)
	}
	if _, err := follow(t.Context(), host, code.String()); err == nil || !strings.Contains(err.Error(), "your own") {
		t.Errorf("the host's own code: %v", err)
	}
	use()
	for c, want := range map[*OpenCode]error{code: ErrCodeUsed, brief: ErrCodeExpired} {
		if _, err := follow(t.Context(), guest, c.String()); !errors.Is(err, want) {
			t.Errorf("%v, want %v", err, want)
		}
	}
}

func TestACodeThatNobodyHasFailsInBoundedTime(t *testing.T) {
	for internet, want := range map[bool]error{false: ErrCodeUnknown, true: ErrNeedsInternet} {
		t.Run(want.Error(), func(t *testing.T) {
			t.Parallel()
			ctx, cancel := context.WithTimeout(t.Context(), p2ptest.Patience)
			defer cancel()
			if _, err := follow(ctx, startNode(t, Config{}), shortcode.New(internet).String()); !errors.Is(err, want) {
				t.Error(err)
			}
		})
	}
}

func TestWhoeverCopiesATagNeitherGetsTheInviteNorPassesForTheHost(t *testing.T) {
	host, copier := startNode(t, Config{}), startNode(t, Config{})
	code, token := offerCode(t.Context(), host, time.Hour)
	var asked, leaked atomic.Int32
	copier.Serve(codeService, func(c *Call) {
		request, _ := Receive[codeRequest](c, 0)
		onward, err := copier.Call(t.Context(), host.host.Key, address.Texts(host.host.Addrs.Own()), codeService)
		if err != nil {
			return
		}
		defer onward.Close()
		_ = Send(onward, request)
		if _, err := Receive[codeAnswer](onward, 0); err == nil {
			leaked.Add(1)
		}
		_ = Send(c, codeAnswer{Proof: request.Proof, Invite: copier.Invite(NewToken()).String()})
		asked.Add(1)
	})
	copier.lobby.SetTags([]shortcode.Tag{code.secret.Tag()})
	copier.Announce(Status{Name: "Host"})
	// Until the copier has been asked twice, the true host is out of sight.
	host.lobby.SetTags(nil)
	go func() {
		for asked.Load() < 2 && t.Context().Err() == nil {
			time.Sleep(10 * time.Millisecond)
		}
		host.lobby.SetTags([]shortcode.Tag{code.secret.Tag()})
	}()
	to, err := follow(t.Context(), startNode(t, Config{Peers: copier.Addrs()}), code.String())
	if err != nil || to.Invite.Token != token || asked.Load() < 2 || leaked.Load() > 0 {
		t.Errorf("%v (%v); the copier was asked %d times, and answered %d times", to, err, asked.Load(), leaked.Load())
	}
}

func TestABlockedPlayerGetsNothingForACode(t *testing.T) {
	host, guest := startNode(t, Config{}), startNode(t, Config{})
	code, _ := offerCode(t.Context(), host, time.Hour)
	search := &codeSearch{own: guest.host, secret: code.secret}
	for _, blocked := range [][]lockstep.Key{nil, {guest.host.Key}} {
		host.SetCircle(Circle{Blocked: blocked})
		if _, err := search.ask(t.Context(), host.host.Key, host.host.Addrs.Own()); (err == nil) != (blocked == nil) {
			t.Errorf("with %d blocked: %v", len(blocked), err)
		}
	}
}

func TestAnInvitationIsAnInviteOrElseACodeAndItsErrorNamesWhichWasMeant(t *testing.T) {
	code, invite := shortcode.New(false).String(), Invite{Token: NewToken()}.String()
	for text, want := range map[string]string{code + " or " + invite: "", "Rookery: " + code: code} {
		if i, err := ParseInvitation(text); err != nil || i.Code() != want {
			t.Errorf("%q gives %q (%v)", text, i.Code(), err)
		}
	}
	for text, want := range map[string]string{
		invite[:13]: "cut short", "Rookery: " + code[:13]: "typing slip", "hello": "not an invite or a code",
	} {
		if _, err := ParseInvitation(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}
