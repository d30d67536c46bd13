package term

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/online"
	"rookery/ui/internal/post"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
)

// A gameFilter narrows a list to one game.
type gameFilter struct {
	Game string `help:"Only this game."`
}

// resolve puts the name as the catalogue has it.
func (f *gameFilter) resolve() error {
	if f.Game == "" {
		return nil
	}
	entry, err := games.Find(f.Game)
	f.Game = entry.Name
	return err
}

func (f gameFilter) shows(c lockstep.Conditions) bool { return f.Game == "" || f.Game == c.Game }

type pairCommand struct {
	termsFlags
	playFlags
}

func (p pairCommand) Run(c *console) error {
	conditions, err := p.conditions()
	if err != nil {
		return err
	}
	return p.playOnline(c, nil, c.pairing(conditions, p.Player))
}

func (c *console) pairing(conditions lockstep.Conditions, player table.Player) finder {
	return func(ctx context.Context, network *services.Online) (lockstep.MatchID, error) {
		emit(c, listeningJSON{"listening", list(network.Node.Addrs())})
		c.sayf("Looking for an opponent: %s…", describe.Conditions(conditions))
		return network.Guest.Pair(ctx, conditions, player)
	}
}

// An openSeat is a seek or a challenge that this program can play.
type openSeat struct {
	label      string
	invite     p2p.Invite
	conditions lockstep.Conditions
	computer   bool
	challenge  *online.Challenge // nil for a seek
	byPost     *post.Challenge
}

func (j joinCommand) joinSeek(ctx context.Context, c *console, network *services.Online) (lockstep.MatchID, error) {
	c.sayf("Looking for an open game…")
	refused := map[p2p.Token]bool{}
	for {
		seats, err := j.awaitSeats(ctx, c, network, refused)
		if err != nil {
			return lockstep.MatchID{}, err
		}
		seat := seats[0]
		if !c.json {
			if seat, err = askForSeat(ctx, c, seats); err != nil {
				return lockstep.MatchID{}, err
			}
		}
		if seat.byPost != nil {
			return c.accept(ctx, network, *seat.byPost, j.Player)
		}
		if seat.challenge != nil {
			seat.challenge.Answer(true)
		}
		id, err := network.Guest.Join(ctx, seat.invite, &seat.conditions, j.Player)
		if !errors.Is(err, p2p.ErrRefused) {
			network.Challenges.Decline()
			return id, err
		}
		// Most likely somebody else was quicker.
		refused[seat.invite.Token] = true
		c.complain(fmt.Errorf("%w; looking for another game", err))
	}
}

func (j joinCommand) awaitSeats(
	ctx context.Context, c *console, network *services.Online, refused map[p2p.Token]bool,
) (seats []openSeat, _ error) {
	lonely := time.After(online.LonelyAfter)
	for {
		changed, posted := network.Changed(), network.Home.Post.Changed()
		for _, left := range network.Postman.Office().Challenges() {
			if left.Incoming && !left.Accepted && !left.Conditions.Time.Timed() && j.shows(left.Conditions) {
				label := left.Label() + " challenges you"
				seats = append(seats, openSeat{label: label, conditions: left.Conditions, byPost: &left})
			}
		}
		for _, challenge := range network.Challenges.Waiting() {
			if !refused[challenge.Invite.Token] && j.shows(challenge.Conditions) {
				label := lockstep.Label(challenge.Name, challenge.Invite.Host) + " challenges you"
				seats = append(seats, openSeat{label, challenge.Invite, challenge.Conditions, challenge.Computer, challenge, nil})
			}
		}
		for _, seek := range online.Seeks(network.Lobby.Peers(), j.Game) {
			if !refused[seek.Token] && online.Playable(seek.Conditions) == nil {
				seats = append(seats, openSeat{seek.Host.Label(), seek.Invite(), seek.Conditions, seek.Computer, nil, nil})
			}
		}
		if len(seats) > 0 {
			return seats, nil
		}
		select {
		case <-changed:
		case <-posted:
		case <-lonely:
			c.sayf("None yet. Guest Wi-Fi may keep devices apart; an invite from the host may still work.")
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func askForSeat(ctx context.Context, c *console, seats []openSeat) (openSeat, error) {
	for i, seat := range seats {
		c.sayf("%2d. %s: %s", i+1, seat.label, describe.Seat(seat.conditions, seat.computer))
	}
	for {
		c.sayf("Which one? Type its number.")
		select {
		case line, more := <-c.lines():
			if !more {
				return openSeat{}, errors.New("the input ended before a game was chosen; --json takes the first")
			}
			if n, err := strconv.Atoi(strings.TrimSuffix(line, ".")); err == nil && 1 <= n && n <= len(seats) {
				return seats[n-1], nil
			}
		case <-ctx.Done():
			return openSeat{}, ctx.Err()
		}
	}
}
