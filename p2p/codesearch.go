package p2p

import (
	"cmp"
	"context"
	"crypto/hmac"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/lobby"
	"rookery/p2p/internal/pace"
	"rookery/p2p/internal/reach"
	"rookery/p2p/internal/shortcode"
)

const (
	// nearbyCodePatience leaves a program that has just started time to find the lobby.
	nearbyCodePatience = 10 * time.Second
	// beforeInternet is how long a code from the internet is looked for on this network alone.
	beforeInternet = 4 * time.Second
)

// The reasons for which a sound code leads nowhere.
var (
	ErrCodeUsed    = message.Errorf("that code has been used or withdrawn: ask for a new one")
	ErrCodeExpired = message.Errorf("that code has expired: ask for a new one")
	ErrCodeUnknown = message.Errorf("nobody answers to that code: it has been used or has expired, or its host cannot be reached")
)

// A codeSearch asks all who claim a code, side by side, so that no impostor can keep the guest from the host.
type codeSearch struct {
	own     *reach.Host
	lobby   *lobby.Lobby
	secret  shortcode.Secret
	distant bool // the host is on the internet

	asking sync.Map // of the keys that are being asked
	proved chan provedAnswer
}

type provedAnswer struct {
	codeAnswer
	host lockstep.Key
}

func (s *codeSearch) limit() (time.Duration, error) {
	switch {
	case !s.distant:
		return nearbyCodePatience, message.Errorf(
			"%w. It works only on the host's network and in its room; the long invite may still work", ErrCodeUnknown)
	case s.own.Mode != Internet:
		return beforeInternet, ErrNeedsInternet
	}
	return distantJoinPatience, ErrCodeUnknown
}

func (s *codeSearch) run(ctx context.Context) (Destination, error) {
	wait, unfound := s.limit()
	patience, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	s.proved = make(chan provedAnswer, 1)
	if s.distant && s.own.Mode == Internet {
		go s.searchDHT(patience)
	}
	for {
		for _, p := range s.lobby.WithTag(s.secret.Tag()) {
			s.try(patience, p.Key, p.Addrs)
		}
		select {
		case answer := <-s.proved:
			return answer.destination()
		case <-patience.Done():
			slog.Info("code not found", "internet", s.distant, "cancelled", ctx.Err() != nil)
			return Destination{}, cmp.Or(ctx.Err(), unfound)
		case <-time.After(reach.RedialPause / 4):
		}
	}
}

func (s *codeSearch) searchDHT(ctx context.Context) {
	directory := s.own.Directory
	for wait := time.Duration(0); pace.Sleep(ctx, wait); wait = min(directory.Interval()/4, time.Second) {
		directory.FindSealed(Token(s.secret.Tag()), func(seal []byte, addrs []ma.Multiaddr) {
			if host, fits := s.secret.Unseal(seal); fits {
				s.try(ctx, host, addrs)
			}
		})
	}
}

func (s *codeSearch) try(ctx context.Context, host lockstep.Key, addrs []ma.Multiaddr) {
	if _, busy := s.asking.LoadOrStore(host, true); busy || ctx.Err() != nil {
		return
	}
	go func() {
		defer s.asking.Delete(host)
		answer, err := s.ask(ctx, host, addrs)
		if err != nil {
			pace.Sleep(ctx, 2*reach.RedialPause)
			return
		}
		select {
		case s.proved <- provedAnswer{answer, host}:
		default:
		}
	}()
}

func (s *codeSearch) ask(ctx context.Context, host lockstep.Key, addrs []ma.Multiaddr) (answer codeAnswer, _ error) {
	id := address.PeerOf(host)
	if err := s.own.Reach(ctx, peer.AddrInfo{ID: id, Addrs: addrs}); err != nil {
		return answer, err
	}
	c, err := s.own.CallConnected(ctx, id, codeService)
	if err != nil {
		return answer, err
	}
	defer c.Close()
	if err = Send(c, codeRequest{s.secret.Tag(), s.secret.GuestsProof(host, s.own.Key)}); err == nil {
		answer, err = Receive[codeAnswer](c, lockstep.MaxFrame)
	}
	if err == nil && !hmac.Equal(answer.Proof, s.secret.HostsProof(host, s.own.Key)) {
		err = errors.New("the peer has the tag, but not the code")
	}
	return answer, err
}

func (a provedAnswer) destination() (Destination, error) {
	switch invite, err := ParseInvite(a.Invite); {
	case a.Expired:
		return Destination{}, ErrCodeExpired
	case a.Invite == "":
		return Destination{}, ErrCodeUsed
	case err != nil:
		return Destination{}, err
	case invite.Host != a.host:
		return Destination{}, message.Errorf("the host's terms name other players")
	default:
		return Destination{invite, a.Poster}, nil
	}
}
