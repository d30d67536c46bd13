package lobby

import (
	"fmt"
	"slices"

	"rookery/ui/internal/person"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/friends"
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
	page      *container.Scroll
	alone     *cards.List // says why nobody is listed
	columns   *fyne.Container
	opponents []library.PastOpponent
	names     person.Namer

	seeks, live, players column

	friends        []friends.Friend
	friendsRead    []person.Known // the list for which they were read
	friendsSection cards.Section
}

type column struct {
	cards.Section
	*cards.List
}

func newListing(s *Screen) *listing {
	const columnWidth = 300
	l := &listing{Screen: s, alone: cards.NewList(look.Gap), columns: look.Grid(columnWidth, look.Margin)}
	for _, c := range []*column{&l.seeks, &l.live, &l.players} {
		c.List = cards.NewList(look.Gap)
		l.columns.Add(look.Card(c.Container))
	}
	return l
}

func (l *listing) update() {
	var peers []p2p.Peer
	var alone []cards.Item
	network, err := l.Connection.State()
	if network != nil {
		peers = network.Lobby.Peers()
	}
	if len(peers) == 0 {
		alone = []cards.Item{l.emptyItem(network, err)}
	}
	l.readFriends()
	l.names = l.People.Among()
	look.SetVisible(l.alone.Container, alone != nil)
	seeks := orElse(l.seekItems(network, peers), words.Say("Open games"),
		words.Say("None yet. Find an opponent puts yours here."))
	live := orElse(l.live.Of(words.Say("Live matches"), l.liveItems(peers), l.update), words.Say("Live matches"),
		words.Say("Matches that are being played can be watched from here."))
	players := orElse(l.players.Of(words.Say("Players"), l.playerItems(network, peers), l.update), words.Say("Players"),
		words.Say("Anybody who opens Rookery on this network appears here."))
	if slices.Contains([]bool{
		l.alone.Show(alone), l.seeks.Show(slices.Concat(seeks, l.Tournaments(peers))), l.live.Show(live),
		l.players.Show(slices.Concat(l.friendItems(network, peers), players, l.strangerItems(network), l.pastItems(peers))),
	}, true) {
		l.page.Refresh()
	}
}

// orElse says how an empty list is filled.
func orElse(items []cards.Item, title, how string) []cards.Item {
	if len(items) == 0 {
		return []cards.Item{cards.TitleItem(title), cards.CaptionItem(how)}
	}
	return items
}

// ratedName adds the player's rating in a game, if it has one.
func (l *listing) ratedName(network *services.Online, p p2p.Peer, game string) string {
	name := l.names.Name(online.Identify(p))
	if row := network.Records.Ratings().Find(game, p.Key); len(row.History) > 0 {
		return words.Say("%s (%s)", name, describe.Rating(row.Rating))
	}
	return name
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
	if len(offered) > 2 || l.filter != "" {
		items = append(items, cards.NewItem(fmt.Sprint(offered), func() fyne.CanvasObject {
			return options.GameChoices(words.Say("Show"), offered, l.filter, func(game string) {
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
		take := notice.Plain(words.Say("Take seat"), func() {
			l.Search.Join(l.names.Name(online.Identify(seek.Host)), seek.Invite(), &seek.Conditions)
		})
		items = append(items, cards.GameItem(seek.Conditions.Game, seek.Invite().String(),
			l.ratedName(network, seek.Host, seek.Conditions.Game), text, take.OnlyIf(err == nil)))
	}
	return l.seeks.Of(words.Say("Open games"), items, l.update)
}

func (l *listing) liveItems(peers []p2p.Peer) (items []cards.Item) {
	for _, m := range online.LiveMatches(peers) {
		items = append(items, cards.GameItem(m.Conditions.Game, m.ID.String(), m.Title(l.names),
			describe.Conditions(m.Conditions),
			notice.Plain(words.Say("Watch"), func() { l.Opener.Watch(m) })))
	}
	return items
}

func (l *listing) playerItems(network *services.Online, peers []p2p.Peer) (items []cards.Item) {
	for _, p := range peers {
		if l.Home.Settings.Get().IsFriend(p.Key) {
			continue
		}
		challenge := l.challengeAction(l.names.Name(online.Identify(p)), p.Key).
			OnlyIf(!p.Playing && !l.Home.Settings.Get().Blocks(p.Key))
		items = append(items, cards.RowItem(p.Key.String(), l.ratedName(network, p, l.Choice.Game),
			notice.Capitalised(network.Describe(p)),
			challenge, l.moreAction(online.Identify(p))))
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
			label = l.names.Name(person.Of(l.opponents[i].Player))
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
		if len(items) == most || l.Home.Settings.Get().IsFriend(past.Key) ||
			slices.ContainsFunc(present, func(p p2p.Peer) bool { return p.Key == past.Key }) {
			continue
		}
		name := describe.Player(l.names, past.Player, false)
		challenge := l.challengeAction(name, past.Key)
		items = append(items, cards.RowItem(past.Key.String(), name,
			words.Say("Last played on %s", describe.Day(past.Last.Terms.Date())),
			notice.Plain(challenge.Label, func() { l.Internet.AskFor(past.Last, challenge.Do) }),
			l.moreAction(person.Of(past.Player))))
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
		return cards.CardItem(words.Say("Looking for players…"), words.Say("Ask a friend to open Rookery, or let phones join."))
	case network != nil && l.Connection.IsGuest() && network.Node.CheckAddress() != nil:
		title, detail = words.Say("No network"), notice.Sentence(network.Node.CheckAddress())
	case l.Connection.Room() != "":
		detail += " " + words.Say("Only players in your room are listed.")
	}
	const buttons = 380
	return cards.NewItem(title+detail, func() fyne.CanvasObject {
		return look.Card(look.Beside(look.Caption(title, detail), cards.Flow(
			notice.Plain(words.Say("Check network"), l.CheckNetwork),
			notice.Plain(words.Say("Invite"), func() { l.Nav.Show(nav.Invite) }),
			notice.Plain(words.Say("Computer"), func() { l.Opener.Start(l.Choice.Game, home.VersusComputer) }),
		), buttons))
	})
}
