package term

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/person"
	"rookery/ui/internal/post"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
)

type challengesCommand struct {
	List    challengesListCommand    `cmd:"" default:"1" help:"List those that sync has fetched, and your own."`
	Accept  challengesAcceptCommand  `cmd:"" help:"Accept a player's oldest challenge."`
	Decline challengesDeclineCommand `cmd:"" help:"Decline a player's oldest challenge, or withdraw yours."`
}

type challengesListCommand struct{}

func (challengesListCommand) Run(c *console) error {
	return c.atHome(func(_ context.Context, h *home.Home) error {
		all := post.Office{Home: h}.Challenges()
		for _, challenge := range all {
			c.tellChallenge(challenge)
		}
		if len(all) == 0 {
			c.sayf("No challenge waits.")
		}
		return nil
	})
}

func (c *console) tellChallenge(challenge post.Challenge) {
	state := challenge.Delivery.String()
	switch {
	case challenge.Accepted:
		c.sayf("You have accepted %s's challenge, and it starts when they next open Rookery: %s. %s.",
			challenge.Label(), describe.Offer(challenge.Conditions), describe.Delivery(challenge.Delivery))
	case challenge.Incoming:
		state = ""
		c.sayf("%s challenges you: %s. Answer with: rookery-cli challenges accept %s",
			challenge.Label(), describe.Offer(challenge.Conditions), challenge.Key.Fingerprint())
	default:
		c.sayf("You have challenged %s: %s. %s.",
			challenge.Label(), describe.Conditions(challenge.Conditions), describe.Delivery(challenge.Delivery))
	}
	emit(c, struct {
		Event string `json:"event"`
		person.Known
		conditionsJSON
		Incoming bool   `json:"incoming"`
		Accepted bool   `json:"accepted"`
		State    string `json:"state,omitempty"`
	}{"challenge", challenge.Known, conditionsOf(challenge.Conditions), challenge.Incoming, challenge.Accepted, state})
}

// findChallenge gives the oldest of those with a player, the player's before this home's own.
func findChallenge(office post.Office, text string, ownToo bool) (post.Challenge, error) {
	all := slices.DeleteFunc(office.Challenges(), func(c post.Challenge) bool { return c.Accepted || !c.Incoming && !ownToo })
	var players []person.Known
	for _, challenge := range all {
		person.Mark(&players, challenge.Known, true)
	}
	player, err := person.Find(players, func(k person.Known) person.Known { return k }, text, "no challenge waits from anybody")
	if err != nil {
		return post.Challenge{}, err
	}
	all = slices.DeleteFunc(all, func(c post.Challenge) bool { return c.Key != player.Key })
	return all[max(0, slices.IndexFunc(all, func(c post.Challenge) bool { return c.Incoming }))], nil
}

type challengesAcceptCommand struct {
	Player string `arg:"" help:"The challenger's name or fingerprint."`
	playFlags
}

func (a challengesAcceptCommand) Run(c *console) error {
	var challenge post.Challenge
	if err := c.atHome(func(_ context.Context, h *home.Home) (err error) {
		a.Config = a.Recall(postalNetwork(h))
		challenge, err = findChallenge(post.Office{Home: h}, a.Player, false)
		return err
	}); err != nil {
		return err
	}
	return a.playOnline(c, nil, func(ctx context.Context, network *services.Online) (lockstep.MatchID, error) {
		return c.accept(ctx, network, challenge, table.Player{})
	})
}

// errByPost ends a command well, although it has no match to play now.
var errByPost = errors.New("the rest goes by post")

// accept gives the match if it begins at once, as it does when the challenger is online.
func (c *console) accept(
	ctx context.Context, network *services.Online, challenge post.Challenge, player table.Player,
) (lockstep.MatchID, error) {
	office := network.Postman.Office()
	if challenge.Conditions.Time.Timed() {
		c.sayf("It has a clock, so %s has to be there. Challenging back…", challenge.Label())
		return network.Postman.ChallengeBack(ctx, challenge, player)
	}
	id, err := office.Accept(challenge)
	if err != nil {
		return id, err
	}
	network.Postman.Send(ctx, challenge.Key)
	if _, err := network.Home.Library.Summary(id); err == nil {
		return id, nil
	}
	c.tellChallengesWith(office, challenge.Key)
	return id, errByPost
}

func (c *console) tellChallengesWith(office post.Office, player lockstep.Key) {
	for _, challenge := range office.Challenges() {
		if challenge.Key == player {
			c.tellChallenge(challenge)
		}
	}
}

// leaveChallenge is for a friend who has not answered.
func (c *console) leaveChallenge(
	ctx context.Context, network *services.Online, friend person.Known, conditions lockstep.Conditions,
) error {
	office := network.Postman.Office()
	if err := office.Challenge(friend, conditions); err != nil {
		return fmt.Errorf("%s is away, and the challenge could not be left: %w", friend.Label(), err)
	}
	network.Postman.Send(ctx, friend.Key)
	c.tellChallengesWith(office, friend.Key)
	return errByPost
}

type challengesDeclineCommand struct {
	Player string `arg:"" help:"The other player's name or fingerprint."`
	networkFlags
}

func (d challengesDeclineCommand) Run(c *console) error {
	return d.byPost(c, func(ctx context.Context, network *services.Online) error {
		office := network.Postman.Office()
		challenge, err := findChallenge(office, d.Player, true)
		if err == nil {
			err = office.Close(challenge)
		}
		if err == nil {
			network.Postman.Send(ctx, challenge.Key)
			c.sayf("That challenge is closed.")
		}
		return err
	})
}
