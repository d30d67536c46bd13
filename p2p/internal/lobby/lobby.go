// Package lobby knows who is around and what they offer: signed presences and chat by gossip, roll calls, and asking
// the players on other networks. It knows no match, and not how a connection is made.
package lobby

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"

	"rookery/lockstep"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/pace"
	"rookery/p2p/internal/reach"
	"rookery/p2p/internal/shortcode"
)

// A Listener is told of news, from the lobby's goroutines. It must not block.
type Listener interface {
	// LobbyChanged says that the players, the strangers or the chat have changed.
	LobbyChanged()
	// LedgerDiffers says that a neighbour shares other rated records than this home does.
	LedgerDiffers(lockstep.Key, Ledger)
}

// A Lobby is one player's part in a room. It gossips only what changes. Who is still there, and whatever gossip has
// lost, comes by roll call.
type Lobby struct {
	view   *view
	gossip *gossip
	calls  *rollCalls
}

// Join comes before the host starts.
func Join(h *reach.Host, identity ed25519.PrivateKey, room Room, listener Listener) (*Lobby, error) {
	v := &view{host: h, room: room.Tag(), roster: newRoster(listener.LobbyChanged)}
	v.own = newAuthor(h, identity, v.topicName())
	g, err := joinGossip(v, listener.LobbyChanged)
	if err != nil {
		return nil, err
	}
	events, eventsErr := g.topic.EventHandler()
	// The validator takes each message in, so there is nothing to read.
	_, err = g.topic.Relay()
	if err := errors.Join(eventsErr, err, watchStrangers(h, listener.LobbyChanged)); err != nil {
		return nil, err
	}
	l := &Lobby{v, g, &rollCalls{gossip: g, ledgerDiffers: listener.LedgerDiffers, urgent: make(chan struct{}, 1)}}
	h.Serve(rollCall, l.calls.serve)
	h.Serve(presenceService, distant{v}.serve)
	h.Tasks.Go(func() { l.calls.follow(events) })
	h.Tasks.Go(l.calls.run)
	h.Tasks.Go(l.publish)
	return l, nil
}

// Discover looks for players as far as the mode reaches, once the host has started.
func (l *Lobby) Discover() {
	h := l.view.host
	if h.Mode != reach.Manual {
		h.Tasks.Go(l.gossip.keepNeighbours)
	}
	// The constant keeps mDNS out of the page's download.
	if h.Mode != reach.Manual && h.Tunnel == nil && runtime.GOOS != "js" {
		h.Tasks.Go(func() { reach.NewMDNS(h, l.view.room, newFinder(l.view).follow).Run(l.view.greets) })
	}
	if h.Mode == reach.Internet {
		h.Tasks.Go(func() { h.Directory.ListSeeks(l.view.room) })
		h.Tasks.Go(distant{l.view}.findSeekers)
		h.Tasks.Go(distant{l.view}.askAround)
	}
}

// Announce tells the lobby about this player, now and until the next call.
func (l *Lobby) Announce(status Status) { l.view.own.set(status) }

// SetTags tells the neighbours which short codes this player answers to.
func (l *Lobby) SetTags(tags []shortcode.Tag) { l.view.own.setTags(tags) }

// Readdress says that the host's addresses, or its circle, may have changed.
func (l *Lobby) Readdress() { pace.Wake(l.view.own.stale) }

// SetLedger says what this home can share.
func (l *Lobby) SetLedger(ledger Ledger) { l.calls.setLedger(ledger) }

// Say sends a line of chat to the lobby on this network.
func (l *Lobby) Say(name, text string) error { return l.gossip.say(name, text) }

// Chat gives the latest lines, this player's among them.
func (l *Lobby) Chat() []Line { return l.gossip.chat.latest() }

// A Player is another in the lobby. The name is plain text; all else is unchecked.
type Player struct {
	Key lockstep.Key
	Status
	Addrs []ma.Multiaddr
}

// Players lists the others, by name.
func (l *Lobby) Players() []Player { return l.players(func(*sighting) bool { return true }) }

// WithTag lists those who say that they answer to a short code.
func (l *Lobby) WithTag(tag shortcode.Tag) []Player {
	return l.players(func(s *sighting) bool { return slices.Contains(s.Tags, tag) })
}

func (l *Lobby) players(wanted func(*sighting) bool) (list []Player) {
	for _, s := range l.view.roster.where(func(s *sighting) bool { return s.listed && !s.hidden && wanted(s) }) {
		list = append(list, Player{s.author, *s.Status, s.addrs})
	}
	slices.SortFunc(list, func(a, b Player) int { return cmp.Or(cmp.Compare(a.Name, b.Name), a.Key.Compare(b.Key)) })
	return list
}

// AddrsOf lists where a player last said that it listens.
func (l *Lobby) AddrsOf(key lockstep.Key) []ma.Multiaddr {
	s, _ := l.view.roster.find(key)
	return s.addrs
}

// HasLeft reports that a peer has said farewell.
func (l *Lobby) HasLeft(id peer.ID) bool {
	key, _ := address.KeyOf(id) // a relay's may be of another kind, and is then in no lobby
	s, known := l.view.roster.find(key)
	return known && s.Status == nil
}

// publish gossips the presence whenever it has changed.
func (l *Lobby) publish() {
	const addressPoll = 4 * time.Second
	ctx := l.view.host.Tasks.Context()
	for first := true; ; {
		select {
		case <-ctx.Done():
			return
		case <-l.view.own.stale:
		case <-time.After(addressPoll):
		}
		if presence, renewed := l.view.own.renew(); renewed {
			_ = l.gossip.topic.Publish(ctx, presence) // a roll call makes good a loss
			if first {
				pace.Wake(l.calls.urgent)
			}
			first = false
			pace.Sleep(ctx, announceGap)
		}
	}
}

// Leave hands a farewell to a few neighbours, who pass it on. Gossip would not say when it has left the machine.
func (l *Lobby) Leave() {
	const patience = 300 * time.Millisecond
	ctx, cancel := context.WithTimeout(l.view.host.Tasks.Context(), patience)
	defer cancel()
	if ctx.Err() != nil || !l.view.own.signFarewell() {
		return
	}
	var calls sync.WaitGroup
	for _, id := range l.calls.someNeighbours(fanOut) {
		calls.Go(func() { _ = l.calls.exchange(ctx, id) }) // otherwise the silence tells
	}
	calls.Wait()
}
