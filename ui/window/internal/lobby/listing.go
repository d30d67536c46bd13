package lobby

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/library"
	"rookery/ui/internal/online"
	"rookery/ui/internal/services"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/options"
)

// A listing is the part of the page that follows the lobby.
type listing struct {
	*Screen
	page                 *container.Scroll
	items                *cards.List
	opponents            []library.PastOpponent
	seeks, live, players cards.Section
}

func (l *listing) update() {
	var peers []p2p.Peer
	var items []cards.Item
	network, err := l.Connection.State()
	if network != nil {
		peers = network.Lobby.Peers()
	}
	if len(peers) == 0 {
		items = []cards.Item{l.emptyItem(network, err)}
	} else {
		items = slices.Concat(
			l.seekItems(network, peers), l.Tournaments(peers),
			l.live.Of(words.Say("Live matches"), l.liveItems(peers), l.update),
			l.players.Of(words.Say("Players"), l.playerItems(network, peers), l.update),
		)
	}
	if l.items.Show(slices.Concat(items, l.strangerItems(network), l.pastItems(peers))) {
		l.page.Refresh()
	}
}

// ratedLabel adds the player's rating in a game, if it has one.
func ratedLabel(network *services.Online, p p2p.Peer, game string) string {
	if row := network.Records.Ratings().Find(game, p.Key); len(row.History) > 0 {
		return words.Say("%s (%s)", p.Label(), describe.Rating(row.Rating))
	}
	return p.Label()
}

func (l *listing) seekItems(network *services.Online, peers []p2p.Peer) []cards.Item {
	offered := []string{""}
	for _, seek := range online.Seeks(peers, "") {
		if game := seek.Conditions.Game; !slices.Contains(offered, game) && online.Playable(seek.Conditions) == nil {
			offered = append(offered, game)
		}
	}
	slices.Sort(offered)
	var items []cards.Item
	filtered := len(offered) > 2 || l.filter != ""
	if filtered {
		items = append(items, cards.NewItem(fmt.Sprint(offered), func() fyne.CanvasObject {
			return options.GameChoices(words.Say("Open games"), offered, l.filter, func(game string) {
				l.filter = game
				l.update()
			})
		}))
	}
	for _, seek := range online.Seeks(peers, l.filter) {
		text, err := describe.Seat(seek.Conditions, seek.Computer), online.Playable(seek.Conditions)
		if err != nil {
			text = notice.Sentence(err)
		}
		take := notice.Primary(words.Say("Take seat"), func() {
			l.Search.Join(seek.Host.Label(), seek.Invite(), &seek.Conditions)
		})
		items = append(items, cards.RowItem(seek.Invite().String(),
			ratedLabel(network, seek.Host, seek.Conditions.Game), text, take.OnlyIf(err == nil)))
	}
	items = l.seeks.Of(words.Say("Open games"), items, l.update)
	if filtered {
		// The filter bears the caption.
		return items[1:]
	}
	return items
}

func (l *listing) liveItems(peers []p2p.Peer) (items []cards.Item) {
	for _, m := range online.LiveMatches(peers) {
		items = append(items, cards.RowItem(m.ID.String(), m.Title(), describe.Conditions(m.Conditions),
			notice.Plain(words.Say("Watch"), func() { l.Opener.Watch(m) })))
	}
	return items
}

func (l *listing) playerItems(network *services.Online, peers []p2p.Peer) (items []cards.Item) {
	for _, p := range peers {
		challenge := l.challengeAction(p.Label(), p.Key).OnlyIf(!p.Playing && !l.Home.Settings.Get().Blocks(p.Key))
		items = append(items, cards.RowItem(p.Key.String(), ratedLabel(network, p, l.Choice.Game),
			notice.Capitalised(network.Describe(p)),
			challenge, notice.Plain(words.Say("More"), func() { l.PlayerMenu(online.Identify(p)) })))
	}
	return items
}

// strangerItems names a player of another version only if this home has played that key.
func (l *listing) strangerItems(network *services.Online) (items []cards.Item) {
	if network == nil {
		return nil
	}
	for _, s := range network.Node.Strangers() {
		label := lockstep.Label(words.Say("A player"), s.Key)
		if i := slices.IndexFunc(l.opponents, func(p library.PastOpponent) bool { return p.Key == s.Key }); i >= 0 {
			label = l.opponents[i].Label()
		}
		items = append(items, cards.RowItem(s.Key.String(), label, notice.Capitalised(describe.Stranger(s.Mismatch))))
	}
	return cards.FirstPage(words.Say("On another version"), items)
}

func (l *listing) challengeAction(label string, key lockstep.Key) notice.Action {
	return notice.Plain(words.Say("Challenge"), func() {
		if conditions, ok := l.Choice.Confirm(l.Choice.Game, home.Nearby); ok {
			l.Search.Challenge(label, key, conditions)
		}
	})
}

// pastItems lists the latest opponents who are not in the lobby.
func (l *listing) pastItems(present []p2p.Peer) (items []cards.Item) {
	const most = 8
	for _, past := range l.opponents {
		if len(items) == most || slices.ContainsFunc(present, func(p p2p.Peer) bool { return p.Key == past.Key }) {
			continue
		}
		challenge := l.challengeAction(past.Label(), past.Key)
		items = append(items, cards.RowItem(past.Key.String(), past.Label(),
			words.Say("Last played on %s", describe.Day(past.Last.Terms.Date())),
			notice.Plain(challenge.Label, func() { l.Internet.AskFor(past.Last, challenge.Do) })))
	}
	return cards.FirstPage(words.Say("Past opponents"), items)
}

func (l *listing) emptyItem(network *services.Online, err error) cards.Item {
	title, detail := words.Say("Nobody found"), words.Say("Guest Wi-Fi may keep devices apart.")
	switch {
	case err != nil:
		title, detail = words.Say("No network"), notice.Sentence(err)
	case network != nil && network.Config.Mode == p2p.Manual:
		detail = words.Say("Finding players nearby is turned off in Settings.")
	case l.Connection.Fresh():
		return cards.RowItem("", words.Say("Looking for players…"),
			words.Say("Anybody who opens Rookery on this network appears here."))
	case network != nil && l.Connection.IsGuest() && network.Node.CheckAddress() != nil:
		title, detail = words.Say("No network"), notice.Sentence(network.Node.CheckAddress())
	case l.Connection.Room() != "":
		detail += " " + words.Say("Only players in your room are listed.")
	}
	return cards.NewItem(title+detail, func() fyne.CanvasObject {
		return look.Card(look.Caption(title, detail), cards.Flow(
			notice.Plain(words.Say("Check network"), l.CheckNetwork),
			notice.Plain(words.Say("Invite"), func() { l.Nav.Show(nav.Invite) }),
			notice.Plain(words.Say("Computer"), func() { l.Opener.Start(l.Choice.Game, home.VersusComputer) }),
		))
	})
}
