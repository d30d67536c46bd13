package tournament

import (
	"cmp"
	"crypto/sha256"
	"reflect"
	"time"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/wait"
)

// codeLasts covers the longest day's play, as a tournament takes latecomers until it is over.
const codeLasts = 12 * time.Hour

// Code is the short code by which players enter. It is empty in any home but the chair's, and once it is spent.
func (t *Tournament) Code() string {
	if code := t.code.Load(); code != nil && code.Works() {
		return code.String()
	}
	return ""
}

// Invite leads to the tournament too, and outlasts a restart. It is empty in any home but the chair's.
func (t *Tournament) Invite() string {
	if !t.inviting() {
		return ""
	}
	return t.service.network.Node.TournamentInvite(t.token()).String()
}

func (t *Tournament) inviting() bool { return t.Organising() && t.State() != nil && !t.isOver() }

// CodeExpired reports that the code's time has run out while the tournament goes on.
func (t *Tournament) CodeExpired() bool {
	code := t.code.Load()
	return code != nil && !code.Works() && t.ctx.Err() == nil && t.inviting()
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

// offerCode makes one for each term in the chair. It is not safe for concurrent use.
func (t *Tournament) offerCode() {
	if !t.inviting() {
		t.code.Store(nil)
	}
	if !t.inviting() || t.code.Load() != nil {
		return
	}
	n := t.service.network
	open, closed := wait.While(t.ctx, t.Changed, t.inviting)
	code := n.Node.OfferCode(open, codeLasts, func() p2p.Destination {
		return p2p.Destination{Invite: n.Node.Invite(t.token()), Poster: t.poster()}
	})
	t.code.Store(code)
	t.service.changed.Fire()
	go func() {
		defer closed()
		wait.For(open, code.Expired())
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

// token is where the officers are listed. Unlike the code, it outlasts a restart.
func (t *Tournament) token() p2p.Token {
	sum := sha256.Sum256(append([]byte("rookery/1/organiser/"), t.ID[:]...))
	return p2p.Token(sum[:])
}

// stayFindable lets players on different networks find the officers, and each round's opponent.
func (t *Tournament) stayFindable() {
	node := t.service.network.Node
	told, stop := p2p.Expectation{}, func() {}
	sought := map[lockstep.Key]func(){}
	wait.Follow(t.ctx, t.Changed, func() {
		t.offerCode()
		officers := []lockstep.Key{t.chain.contact}
		if state := t.State(); state != nil {
			officers = append(officers, state.Organiser, cmp.Or(state.Deputy, state.Organiser))
		}
		for _, officer := range officers {
			if sought[officer] == nil {
				sought[officer] = node.LookUnder(officer, t.token(), lostToken(officer))
			}
		}
		if now := t.expectation(); !reflect.DeepEqual(now, told) {
			defer stop()
			told, stop = now, node.Expect(now)
		}
	})
	stop()
	for _, forget := range sought {
		forget()
	}
}

func (t *Tournament) expectation() (e p2p.Expectation) {
	switch {
	case !t.isOfficer():
	case !t.isOver():
		e.Token = new(t.token())
	default:
		// They have yet to fetch the end.
		for _, p := range t.State().Field {
			if !p.Withdrawn && p.HasDevice() {
				e.Callers = append(e.Callers, p.Device)
			}
		}
	}
	if g, paired := t.OwnGame(); paired && g.Online() && !t.isOver() {
		e.Opponents = []lockstep.Key{g.Devices[g.SideAt(t.service.network.Home.Key()).Other()]}
	}
	return e
}
