package window

import (
	"fmt"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

type lobby struct {
	*shell
	page                 *container.Scroll
	items                *list
	opponents            []app.PastOpponent
	seeks, live, players section
}

func lobbyScreen(s *shell) screen {
	const chatWidth, chatFrom = 280, 900
	l := &lobby{shell: s, items: newList(look.Gap)}
	who := "You are " + s.label() + "."
	if s.room() != "" {
		who = "You are " + s.label() + ", in the room " + string(s.room()) + "."
	}
	away := look.NewCheck("Away", func(on bool) {
		s.away = on
		s.showPresence()
	})
	away.Checked = s.away
	// A wide window has the chat beside the page, and room for Ratings in the heading.
	ratings := look.NewButton("Ratings", s.showRatings)
	ways := look.Flow(buttons(plain("Ratings", s.showRatings), plain("Chat", func() { s.showScreen(chatScreen(s)) }))...)
	l.page = look.Page(
		look.Row(look.Column(0, look.Heading("Lobby"), look.Small(who+" Change that in Settings.")), away, ratings), ways,
		offerCard(s, "Your game", onlineMatch, primary("Find an opponent", func() { s.start(s.choice.Game, app.Nearby) })),
		l.items.Container,
	)
	c, refreshChat := newLobbyChat(s)
	side := container.NewStack(look.NewPlate(look.Surface), look.Inset(look.Gap, container.NewBorder(look.Small("Chat"), nil, nil, nil, c.box)))
	content := look.Custom(l.page.MinSize, func(size fyne.Size) {
		wide := size.Width >= chatFrom
		look.SetVisible(side, wide)
		look.SetVisible(ratings, wide)
		look.SetVisible(ways, !wide)
		if wide {
			size.Width -= chatWidth + 12
			look.Place(side, size.Width, 12, chatWidth, size.Height-24)
		}
		l.page.Resize(size)
	}, l.page, side)
	s.background(func() func() {
		found, _ := s.home.Opponents() // History reports a folder that cannot be read
		return func() {
			l.opponents = found
			l.update()
		}
	})
	return screen{content: content, refresh: func() {
		l.update()
		refreshChat()
	}}
}

func (l *lobby) update() {
	var peers []p2p.Peer
	var items []item
	network, err := l.connection.state()
	if network != nil {
		peers = network.Peers()
	}
	if len(peers) == 0 {
		items = []item{l.emptyItem(network, err)}
	} else {
		items = slices.Concat(
			l.seekItems(network, peers), l.posterItems(peers),
			l.live.of("Live matches", l.liveItems(peers), l.update), l.players.of("Players", l.playerItems(network, peers), l.update),
		)
	}
	if l.items.showItems(slices.Concat(items, l.strangerItems(network), l.pastItems(peers))) {
		l.page.Refresh()
	}
}

// ratedLabel adds the player's rating in a game, if it has one.
func ratedLabel(network *app.Network, p p2p.Peer, game string) string {
	if row := network.Ratings().Find(game, p.Key); len(row.History) > 0 {
		return p.Label() + " (" + app.RatingWords(row.Rating) + ")"
	}
	return p.Label()
}

func (l *lobby) seekItems(network *app.Network, peers []p2p.Peer) []item {
	offered := []string{""}
	for _, seek := range app.Seeks(peers, "") {
		if game := seek.Conditions.Game; !slices.Contains(offered, game) && app.Playable(seek.Conditions) == nil {
			offered = append(offered, game)
		}
	}
	slices.Sort(offered)
	var items []item
	filtered := len(offered) > 2 || l.seekFilter != ""
	if filtered {
		items = append(items, item{fmt.Sprint(offered), func() fyne.CanvasObject {
			return gameChoices("Open games", offered, l.seekFilter, func(game string) {
				l.seekFilter = game
				l.update()
			})
		}})
	}
	for _, seek := range app.Seeks(peers, l.seekFilter) {
		words, err := app.SeatWords(seek.Conditions, seek.Computer), app.Playable(seek.Conditions)
		if err != nil {
			words = sentence(err)
		}
		take := primary("Take seat", func() { l.join(seek.Host.Label(), seek.Invite(), &seek.Conditions) })
		items = append(items, rowItem(seek.Invite().String(), ratedLabel(network, seek.Host, seek.Conditions.Game), words, take.onlyIf(err == nil)))
	}
	items = l.seeks.of("Open games", items, l.update)
	if filtered {
		// The filter bears the caption.
		return items[1:]
	}
	return items
}

func (l *lobby) liveItems(peers []p2p.Peer) (items []item) {
	for _, m := range app.LiveMatches(peers) {
		items = append(items, rowItem(m.ID.String(), m.Title(), app.ConditionsWords(m.Conditions), plain("Watch", func() { l.spectate(m) })))
	}
	return items
}

func (l *lobby) playerItems(network *app.Network, peers []p2p.Peer) (items []item) {
	for _, p := range peers {
		challenge := l.challengeAction(p.Label(), p.Key).onlyIf(!p.Playing && !l.home.Settings().Blocks(p.Key))
		items = append(items, rowItem(p.Key.String(), ratedLabel(network, p, l.choice.Game), capitalised(network.StandingWords(p)),
			challenge, plain("More", func() { l.playerMenu(app.Identify(p)) })))
	}
	return items
}

// strangerItems names a player of another version only if this home has played that key.
func (l *lobby) strangerItems(network *app.Network) (items []item) {
	if network == nil {
		return nil
	}
	for _, s := range network.Strangers() {
		label := lockstep.Label("A player", s.Key)
		if i := slices.IndexFunc(l.opponents, func(p app.PastOpponent) bool { return p.Key == s.Key }); i >= 0 {
			label = l.opponents[i].Label()
		}
		items = append(items, rowItem(s.Key.String(), label, capitalised(app.StrangerWords(s.Mismatch))))
	}
	return new(section).of("On another version", items[:min(len(items), listPage)], nil)
}

func (s *shell) challengeAction(label string, key lockstep.Key) action {
	return plain("Challenge", func() {
		if conditions, ok := s.chosen(s.choice.Game, app.Nearby); ok {
			s.challenge(label, key, conditions)
		}
	})
}

// pastItems lists the latest opponents who are not in the lobby.
func (l *lobby) pastItems(present []p2p.Peer) (items []item) {
	const most = 8
	for _, past := range l.opponents {
		if len(items) == most || slices.ContainsFunc(present, func(p p2p.Peer) bool { return p.Key == past.Key }) {
			continue
		}
		challenge := l.challengeAction(past.Label(), past.Key)
		items = append(items, rowItem(past.Key.String(), past.Label(), "Last played on "+past.Last.Terms.Date().Format("2 Jan 2006"),
			plain(challenge.label, func() { l.onNetworkOf(past.Last, challenge.do) })))
	}
	return new(section).of("Past opponents", items, nil)
}

func (s *shell) label() string {
	return lockstep.Label(s.home.Name(), s.home.Key())
}

func (l *lobby) emptyItem(network *app.Network, err error) item {
	title, detail := "Nobody found", "Guest Wi-Fi may keep devices apart."
	switch {
	case err != nil:
		title, detail = "No network", sentence(err)
	case network != nil && network.Mode() == p2p.Manual:
		detail = "Finding players nearby is turned off in Settings."
	case time.Since(l.connection.since) < app.LonelyAfter:
		return rowItem("", "Looking for players…", "Anybody who opens Rookery on this network appears here.")
	case l.room() != "":
		detail += " Only players in your room are listed."
	}
	return item{title + detail, func() fyne.CanvasObject {
		return look.Card(look.Caption(title, detail), look.Flow(buttons(
			plain("Check network", l.checkNetwork), plain("Invite", func() { l.show(inviteTab) }), plain("Computer", func() { l.start(l.choice.Game, app.VersusComputer) }),
		)...))
	}}
}
