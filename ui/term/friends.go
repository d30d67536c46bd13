package term

import (
	"context"
	"fmt"
	"slices"

	"rookery/lockstep"
	"rookery/ui/internal/friends"
	"rookery/ui/internal/home"
	"rookery/ui/internal/library"
	"rookery/ui/internal/person"
	"rookery/ui/internal/services"
)

type friendsCommand struct {
	List   friendsListCommand   `cmd:"" default:"withargs" help:"List them, with the score between you."`
	Add    friendsAddCommand    `cmd:"" help:"Add a player, or rename a friend."`
	Remove friendsRemoveCommand `cmd:"" help:"Take a player off the list."`
}

type friendsListCommand struct {
	Online bool `help:"Go online for some seconds, to see who is there."`
	networkFlags
}

func (f friendsListCommand) Run(c *console) error {
	if f.Online {
		return f.byPost(c, func(ctx context.Context, network *services.Online) error {
			network.Postman.Sync(ctx)
			return c.listFriends(network.Home.Settings.Get(), network.Home.Library, network.Postman.IsOnline)
		})
	}
	lib, err := c.openLibrary()
	if err != nil {
		return err
	}
	settings, err := home.ReadSettings(lib.Dir)
	if err != nil {
		return err
	}
	return c.listFriends(settings, lib, nil)
}

// listFriends says who is online if it is given a way to tell.
func (c *console) listFriends(settings home.Settings, lib *library.Library, isOnline func(lockstep.Key) bool) error {
	all, err := friends.List(settings, lib, home.KeyIn(lib.Dir))
	for _, friend := range all {
		var online *bool
		line := fmt.Sprintf("%s, %v–%v", friend.Label(), friend.Score[0], friend.Score[1])
		if isOnline != nil {
			online = new(isOnline(friend.Key))
			line += map[bool]string{true: ", online", false: ", away"}[*online]
		}
		c.sayf("%s", line)
		emit(c, struct {
			person.Known
			Score  [2]float64 `json:"score"`
			Online *bool      `json:"online,omitempty"`
		}{friend.Known, pointsJSON(friend.Score), online})
	}
	if len(all) == 0 && err == nil {
		c.sayf("No friends yet. Add a past opponent with: rookery-cli friends add NAME")
	}
	return err
}

// findPlayer looks among the friends, under the names chosen for them, and the past opponents. A whole key needs neither.
func findPlayer(settings home.Settings, lib *library.Library, text string) (person.Known, error) {
	itself := func(k person.Known) person.Known { return k }
	if friend, err := person.Find(settings.Friends, itself, text, ""); err == nil {
		return friend, nil
	}
	opponents, err := lib.Opponents()
	if err != nil {
		return person.Known{}, err
	}
	known := slices.Clone(settings.Friends)
	for _, past := range opponents {
		person.Mark(&known, person.Of(past.Player), true)
	}
	player, err := person.Find(known, itself, text, "this home has not played anybody")
	if err != nil && player.Key.UnmarshalText([]byte(text)) == nil {
		return player, nil
	}
	return player, err
}

type friendsAddCommand struct {
	Player string `arg:"" help:"A past opponent's name or fingerprint, or anybody's whole key, as lobby --json gives it."`
	As     string `aliases:"name" help:"The name under which you see this friend." placeholder:"NAME"`
}

func (f friendsAddCommand) Run(c *console) error {
	return c.atHome(func(_ context.Context, h *home.Home) error {
		player, err := findPlayer(h.Settings.Get(), h.Library, f.Player)
		if err != nil {
			return err
		}
		return c.befriend(h, player, f.As)
	})
}

func (c *console) befriend(h *home.Home, player person.Known, name string) error {
	friend, err := friends.Add(h, player, name)
	if err == nil {
		emit(c, friend)
		c.sayf("%s is your friend.", friend.Label())
	}
	return err
}

type friendsRemoveCommand struct {
	Player string `arg:"" help:"A friend's name or fingerprint."`
}

func (f friendsRemoveCommand) Run(c *console) error {
	return c.atHome(func(_ context.Context, h *home.Home) error {
		settings := h.Settings.Get()
		friend, err := findPlayer(settings, h.Library, f.Player)
		if err != nil || !person.Listed(settings.Friends, friend.Key) {
			_, err = person.Find(settings.Friends, func(k person.Known) person.Known { return k }, f.Player, "you have no friend")
			return err
		}
		if err := friends.Remove(h, friend); err != nil {
			return err
		}
		emit(c, friend)
		c.sayf("%s is no longer your friend.", friend.Label())
		return nil
	})
}
