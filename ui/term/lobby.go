package term

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/online"
	"rookery/ui/internal/person"
	"rookery/ui/internal/services"
)

const lobbyHelp = `Type one of:
  say TEXT                     chat
  mute PLAYER, unmute PLAYER   hide or show a player's chat
  block PLAYER, unblock PLAYER also refuse that player's challenges, and hide their seeks
  friend PLAYER                add to your friends
  away, back, quit`

type lobbyCommand struct {
	networkFlags
	gameFilter
	For time.Duration `help:"Stop after this long, such as 5s. By default it runs until interrupted." placeholder:"TIME"`
}

func (l lobbyCommand) Run(c *console) error {
	if err := l.resolve(); err != nil {
		return err
	}
	return l.online(c, func(ctx context.Context, network *services.Online) error {
		if l.For > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, l.For)
			defer cancel()
		}
		emit(c, listeningJSON{"listening", list(network.Node.Addrs())})
		c.sayf("Watching the lobby. Type help, or end it with Ctrl-C.")
		l.follow(ctx, c, network)
		return nil
	})
}

func (l lobbyCommand) follow(ctx context.Context, c *console, network *services.Online) {
	var shown []p2p.Peer
	var strangers []p2p.Stranger
	lonely, lines, heard := time.After(online.LonelyAfter), c.lines(), 0
	for c.failure == nil {
		changed, peers := network.Changed(), network.Lobby.Peers()
		if others := network.Node.Strangers(); !reflect.DeepEqual(peers, shown) && len(peers)+len(shown) > 0 ||
			!slices.Equal(others, strangers) {
			shown, strangers = peers, others
			l.show(c, network, peers)
		}
		heard = c.tellChat(network.Lobby.Chat(), heard)
		typed := lines
		if len(peers) == 0 && !isTerminal(c.in) {
			// A script's lines wait until somebody is there to hear them.
			typed = nil
		}
		select {
		case <-changed:
		case <-lonely:
			if len(shown) == 0 {
				c.sayf("Nobody found. Guest Wi-Fi may keep devices apart; rookery-cli doctor checks the network.")
			}
		case line, more := <-typed:
			if !more {
				lines = nil
			} else if err := c.obeyInLobby(ctx, network, line); errors.Is(err, errQuit) {
				return
			} else if err != nil {
				c.complain(err)
			}
		case <-ctx.Done():
			return
		}
	}
}

func (c *console) tellChat(lines []p2p.Line, heard int) int {
	for _, line := range lines {
		if line.Number > heard {
			heard = line.Number
			c.sayf("%s says: %s", person.Known{Key: line.From, Name: line.Name}.Label(), line.Text)
			emit(c, struct {
				Event string `json:"event"`
				person.Known
				Text string `json:"text"`
			}{"chat", person.Known{Key: line.From, Name: line.Name}, line.Text})
		}
	}
	return heard
}

// splitWord gives a line's first word in lower case, and the rest.
func splitWord(line string) (word, rest string) {
	word = strings.Fields(line)[0]
	return strings.ToLower(word), strings.TrimSpace(line[len(word):])
}

func (c *console) obeyInLobby(ctx context.Context, network *services.Online, line string) error {
	switch word, rest := splitWord(line); word {
	case "say":
		err := network.Lobby.Say(rest)
		for ; errors.Is(err, p2p.ErrTooFast) && ctx.Err() == nil; err = network.Lobby.Say(rest) {
			time.Sleep(time.Second / 10)
		}
		return err
	case "away", "back":
		network.Lobby.SetAway(word == "away")
	case "mute", "unmute", "block", "unblock", "friend":
		return c.mark(network, word, rest)
	case "help", "?":
		c.sayf(lobbyHelp)
	case "quit":
		return errQuit
	default:
		return fmt.Errorf("%.40q is no command here: type say TEXT, or help", word)
	}
	return nil
}

func (c *console) mark(network *services.Online, verb, name string) error {
	known := slices.Concat(c.settings.Muted, c.settings.Blocked)
	for _, line := range network.Lobby.Chat() {
		known = append(known, person.Known{Key: line.From, Name: line.Name})
	}
	for _, p := range network.Lobby.Peers() {
		known = append(known, online.Identify(p))
	}
	var players []person.Known
	for _, k := range known {
		person.Mark(&players, k, k.Key != c.opened.Key())
	}
	player, err := person.Find(players, func(k person.Known) person.Known { return k }, name, "there is nobody here")
	if err != nil {
		return err
	}
	if verb == "friend" {
		return c.befriend(c.opened, player, "")
	}
	err = c.opened.Settings.Change(func(s *home.Settings) {
		marked := &s.Muted
		if strings.HasSuffix(verb, "block") {
			marked = &s.Blocked
		}
		person.Mark(marked, player, !strings.HasPrefix(verb, "un"))
	})
	c.settings = c.opened.Settings.Get()
	c.sayf("%s is %sed.", player.Label(), strings.TrimSuffix(verb, "e"))
	emit(c, struct {
		Event string `json:"event"`
		person.Known
		Muted   bool `json:"muted"`
		Blocked bool `json:"blocked"`
	}{"marked", player, c.settings.Mutes(player.Key), c.settings.Blocks(player.Key)})
	return err
}
