package p2p

import (
	"context"
	"crypto/hmac"
	"slices"
	"sync"
	"time"

	"rookery/lockstep"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/circle"
	"rookery/p2p/internal/lobby"
	"rookery/p2p/internal/pace"
	"rookery/p2p/internal/reach"
	"rookery/p2p/internal/shortcode"
)

// The guest proves that it has the code, and the host does so in its answer.
const codeService Service = "code"

type codeRequest struct {
	Tag   shortcode.Tag `cbor:"1,keyasint"`
	Proof []byte        `cbor:"2,keyasint"`
}

// A codeAnswer with no invite says that the code is spent. A refusal would not do, as an impostor could send one too.
type codeAnswer struct {
	Proof   []byte  `cbor:"1,keyasint"`
	Invite  string  `cbor:"2,keyasint,omitempty"`
	Poster  *Poster `cbor:"3,keyasint,omitempty"`
	Expired bool    `cbor:"4,keyasint,omitempty"`
}

// A Destination is what a code or an invite leads to.
type Destination struct {
	// Invite is to a seat, or with a poster names the organiser.
	Invite Invite
	Poster *Poster
}

// An OpenCode is a short code that this node answers to.
type OpenCode struct {
	code    shortcode.Code
	secret  shortcode.Secret
	lead    func() Destination
	wanted  context.Context
	until   time.Time // by the wall clock, which runs on while the device sleeps
	expired chan struct{}
}

func (c *OpenCode) String() string { return c.code.String() }

// Expired is closed if the code's time runs out while it is still wanted.
func (c *OpenCode) Expired() <-chan struct{} { return c.expired }

// Works reports that the code still leads somewhere.
func (c *OpenCode) Works() bool { return c.wanted.Err() == nil && time.Now().Before(c.until) }

// codes are those that a node has given out.
type codes struct {
	host  *reach.Host
	lobby *lobby.Lobby

	mu    sync.Mutex
	given []*OpenCode // the oldest first
}

func serveCodes(h *reach.Host, l *lobby.Lobby) *codes {
	all := &codes{host: h, lobby: l}
	h.Serve(codeService, all.serve)
	return all
}

func (all *codes) offer(wanted context.Context, lasts time.Duration, lead func() Destination) *OpenCode {
	code := shortcode.New(all.host.Mode == Internet)
	c := &OpenCode{code, code.Secret(), lead, wanted, time.Now().Add(lasts).Round(0), make(chan struct{})}
	unlist := all.host.Circle.Expect(circle.Expectation{Token: new(Token(c.secret.Tag())), Seal: c.secret.Seal(all.host.Key)})
	all.add(c)
	go func() {
		const lookEvery = 10 * time.Second
		defer unlist()
		for c.Works() {
			pace.Sleep(wanted, min(time.Until(c.until), lookEvery))
		}
		if wanted.Err() == nil {
			close(c.expired)
		}
	}()
	return c
}

// add keeps as many spent codes as there is room for, so that a late guest is told at once.
func (all *codes) add(c *OpenCode) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if len(all.given) == lobby.MaxTags {
		oldest := max(0, slices.IndexFunc(all.given, func(old *OpenCode) bool { return !old.Works() }))
		all.given = slices.Delete(all.given, oldest, oldest+1)
	}
	all.given = append(all.given, c)
	var tags []shortcode.Tag
	for _, given := range all.given {
		tags = append(tags, given.secret.Tag())
	}
	all.lobby.SetTags(tags)
}

func (all *codes) find(tag shortcode.Tag) *OpenCode {
	all.mu.Lock()
	defer all.mu.Unlock()
	if i := slices.IndexFunc(all.given, func(c *OpenCode) bool { return c.secret.Tag() == tag }); i >= 0 {
		return all.given[i]
	}
	return nil
}

func (all *codes) serve(call *Call) {
	request, err := Receive[codeRequest](call, 0)
	c, host := all.find(request.Tag), all.host.Key
	if err != nil || c == nil || all.host.Circle.Blocks(call.Peer) {
		return
	}
	if !hmac.Equal(request.Proof, c.secret.GuestsProof(host, call.Peer)) {
		call.Offend()
		return
	}
	answer := codeAnswer{Proof: c.secret.HostsProof(host, call.Peer)}
	if c.Works() {
		to := c.lead()
		answer.Invite, answer.Poster = to.Invite.String(), to.Poster
	} else {
		answer.Expired = !time.Now().Before(c.until)
	}
	_ = Send(call, answer) // the guest asks again
}

// OfferCode makes a short code, which works until the context ends or its time is up. Each guest who has it is told
// where it then leads.
func (n *Node) OfferCode(ctx context.Context, lasts time.Duration, lead func() Destination) *OpenCode {
	return n.codes.offer(ctx, lasts, lead)
}

// An Expectation lets more players find and call this one than its circle does.
type Expectation = circle.Expectation

// Expect holds until stop is called.
func (n *Node) Expect(e Expectation) (stop func()) { return n.host.Circle.Expect(e) }

// LookUnder has calls to a player look for it under the tokens that it may expect them by, until stop is called.
func (n *Node) LookUnder(player lockstep.Key, tokens ...Token) (stop func()) {
	if n.host.Mode != Internet {
		return func() {}
	}
	return n.host.Directory.UseInvite(address.PeerOf(player), tokens...)
}
