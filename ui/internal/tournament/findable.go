package tournament

import (
	"crypto/sha256"
	"reflect"
	"time"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/wait"
)

// codeLasts covers the longest day's play, as a tournament takes latecomers until it is over.
const codeLasts = 12 * time.Hour

// Code is the short code by which players enter. It is empty in any home but the organiser's, and once it is spent.
func (t *Tournament) Code() string {
	if t.code == nil || !t.code.Works() {
		return ""
	}
	return t.code.String()
}

// CodeExpired reports that the code's time has run out while the tournament goes on.
func (t *Tournament) CodeExpired() bool {
	return t.code != nil && !t.code.Works() && t.ctx.Err() == nil && !t.isOver()
}

// EnteredBy keeps the code that led here, which then names the tournament even when it no longer works.
func (t *Tournament) EnteredBy(code p2p.Invitation) {
	t.update(func() { t.part.Code = code.Code() })
	t.keepPart(t.State())
}

func (t *Tournament) isOver() bool {
	state := t.State()
	return state != nil && state.Over
}

// offerCode comes before the tournament is shared between goroutines.
func (t *Tournament) offerCode() {
	if !t.Organising() || t.State() == nil || t.isOver() {
		return
	}
	n := t.service.network
	open, closed := wait.While(t.ctx, t.Changed, func() bool { return !t.isOver() })
	t.code = n.Node.OfferCode(open, codeLasts, func() p2p.Destination {
		return p2p.Destination{Invite: n.Node.Invite(t.token()), Poster: t.poster()}
	})
	go func() {
		defer closed()
		wait.For(open, t.code.Expired())
		t.service.changed.Fire()
	}()
}

func (t *Tournament) poster() *p2p.Poster {
	p := &p2p.Poster{ID: t.ID}
	if state := t.State(); state != nil {
		p.Charter, p.Round = state.Charter, len(state.Played)
	}
	return p
}

// token is where the organiser is listed. Unlike the code, it outlasts a restart.
func (t *Tournament) token() p2p.Token {
	sum := sha256.Sum256(append([]byte("rookery/1/organiser/"), t.ID[:]...))
	return p2p.Token(sum[:])
}

// stayFindable lets players on different networks find their organiser, and each round's opponent.
func (t *Tournament) stayFindable() {
	node := t.service.network.Node
	if !t.Organising() {
		defer node.LookUnder(t.chain.organiser, t.token())()
	}
	told, stop := p2p.Expectation{}, func() {}
	wait.Follow(t.ctx, t.Changed, func() {
		if now := t.expectation(); !reflect.DeepEqual(now, told) {
			defer stop()
			told, stop = now, node.Expect(now)
		}
	})
	stop()
}

func (t *Tournament) expectation() (e p2p.Expectation) {
	switch {
	case !t.Organising():
	case !t.isOver():
		e.Token = new(t.token())
	default:
		// They have yet to fetch the end.
		for _, p := range t.State().Field {
			if !p.Withdrawn {
				e.Callers = append(e.Callers, p.Key)
			}
		}
	}
	if g, paired := t.OwnGame(); paired && g.Open() && !t.isOver() {
		e.Opponents = []lockstep.Key{g.Players[g.SideOf(t.service.network.Home.Key()).Other()]}
	}
	return e
}
