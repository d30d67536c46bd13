package term

import (
	"context"
	"errors"
	"fmt"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/online"
	"rookery/ui/internal/person"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
)

// awaitGuest tells if the code expires meanwhile.
func (c *console) awaitGuest(ctx context.Context, offer *online.Offer, code *p2p.OpenCode) (lockstep.MatchID, error) {
	seated := make(chan seating, 1)
	go func() {
		id, err := offer.Wait(ctx)
		seated <- seating{id, err}
	}()
	for expired := code.Expired(); ; expired = nil {
		select {
		case s := <-seated:
			return s.match, s.err
		case <-expired:
			c.tellCodeExpired("The invite still works.")
		}
	}
}

func (c *console) tellCodeExpired(instead string) {
	c.sayf("The code has expired. %s", instead)
	emit(c, struct {
		Event string `json:"event"`
	}{"code_expired"})
}

var errDeclined = errors.New("you did not accept the terms")

// takeSeat follows an invitation, and shows the host's terms before it signs them.
func (c *console) takeSeat(
	ctx context.Context, network *services.Online, invitation p2p.Invitation, player table.Player,
) (none lockstep.MatchID, _ error) {
	c.sayf("Reaching the host…")
	to, err := network.Node.Follow(ctx, invitation)
	if err != nil {
		return none, err
	}
	if to.Poster != nil {
		return none, errors.New("that is a tournament's code or invite: give it to rookery-cli tourney join")
	}
	p, err := network.Guest.Preview(ctx, to.Invite, player)
	if err != nil {
		return none, err
	}
	if !p.Taken {
		c.tellTerms(p)
		if !c.allows(ctx, "Sit down?") {
			return none, errDeclined
		}
	}
	return network.Guest.Join(ctx, to.Invite, &p.Conditions, player)
}

func (c *console) tellTerms(p online.Preview) {
	sides := map[lockstep.Colour]string{
		lockstep.RandomColour: "random", lockstep.HostIsWhite: "black", lockstep.HostIsBlack: "white",
	}
	c.sayf("%s offers: %s.", p.Host.Label(), describe.Terms(p.Conditions, p.Computer))
	emit(c, struct {
		Event string `json:"event"`
		person.Known
		conditionsJSON
		Side     string `json:"side"`
		Position string `json:"position,omitempty"`
		Private  bool   `json:"private"`
		Computer bool   `json:"computer,omitempty"`
	}{
		"terms", p.Host, conditionsOf(p.Conditions), sides[p.Conditions.Colour],
		p.Conditions.Position, p.Conditions.Private, p.Computer,
	})
}

// allows asks a person at a terminal. Anybody else has said yes by giving the command.
func (c *console) allows(ctx context.Context, question string) bool {
	return c.json || !isTerminal(c.in) || c.confirms(ctx, question)
}

// orOverInternet runs a command again in mode Internet, if its host is there and a person agrees.
func (f *networkFlags) orOverInternet(c *console, run func() error) error {
	err := run()
	if !errors.Is(err, p2p.ErrNeedsInternet) {
		return err
	}
	if !c.confirms(context.Background(), capitalised(err.Error())+". "+describe.InternetWarning()+" Go on?") {
		return fmt.Errorf("%w: to switch, join again with --network internet, which shows other players your address", err)
	}
	f.Mode = p2p.Internet
	return run()
}
