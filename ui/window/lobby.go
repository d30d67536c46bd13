package window

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

func lobbyScreen(s *shell) screen {
	people, past := look.Column(look.Gap), look.Column(look.Gap)
	var opponents []app.PastOpponent
	page := look.Page(
		look.Column(0, look.Heading("Lobby"), look.Small("You are "+s.label()+". Change the name in Settings.")),
		offerCard(s, "Your game", primary("Offer to everyone", func() { s.start(s.choice.Game, app.Nearby) })),
		people, past,
	)
	refresh := func() {
		look.Fill(people, lobbyCards(s)...)
		look.Fill(past, pastCards(s, opponents)...)
		page.Refresh()
	}
	s.background(func() func() {
		found, _ := s.home.Opponents() // History reports a folder that cannot be read
		return func() {
			opponents = found
			refresh()
		}
	})
	return screen{page, refresh}
}

func (s *shell) challengeAction(label string, key lockstep.Key) action {
	return plain("Challenge", func() {
		if conditions, ok := s.chosen(s.choice.Game, app.Nearby); ok {
			s.challenge(label, key, conditions)
		}
	})
}

// pastCards lists the latest opponents who are not in the lobby.
func pastCards(s *shell, opponents []app.PastOpponent) (cards []fyne.CanvasObject) {
	const most = 8
	var present []p2p.Peer
	if network, _ := s.connection.state(); network != nil {
		present = network.Peers()
	}
	for _, past := range opponents {
		if len(cards) == most || slices.ContainsFunc(present, func(p p2p.Peer) bool { return p.Key == past.Key }) {
			continue
		}
		challenge := s.challengeAction(past.Label(), past.Key)
		cards = append(cards, rowCard(past.Label(), "Last played on "+past.Last.Terms.Date().Format("2 Jan 2006"),
			plain(challenge.label, func() { s.onNetworkOf(past.Last, challenge.do) })))
	}
	if len(cards) == 0 {
		return nil
	}
	return slices.Insert(cards, 0, fyne.CanvasObject(look.Small("Past opponents")))
}

func (s *shell) label() string {
	return lockstep.Label(s.home.Name(), s.home.Key())
}

func lobbyCards(s *shell) []fyne.CanvasObject {
	var peers []p2p.Peer
	network, err := s.connection.state()
	if network != nil {
		peers = network.Peers()
	}
	if len(peers) == 0 {
		return []fyne.CanvasObject{emptyLobbyCard(s, network, err)}
	}
	seeks, players := []fyne.CanvasObject{look.Small("Open games")}, []fyne.CanvasObject{look.Small("Players")}
	for _, peer := range peers {
		players = append(players, rowCard(peer.Label(), capitalised(app.PeerWords(peer)), s.challengeAction(peer.Label(), peer.Key)))
		for _, seek := range peer.Seeks {
			words, err := app.OfferWords(seek.Conditions), app.Playable(seek.Conditions)
			if err != nil {
				words = sentence(err)
			}
			take := primary("Take seat", func() { s.join(peer.Label(), peer.Invite(seek), &seek.Conditions) })
			seeks = append(seeks, rowCard(peer.Label(), words, take.onlyIf(err == nil)))
		}
	}
	if len(seeks) == 1 {
		return players
	}
	return append(seeks, players...)
}

func rowCard(title, detail string, actions ...action) fyne.CanvasObject {
	return look.Card(look.Row(look.Caption(title, detail), buttons(actions...)...))
}

func emptyLobbyCard(s *shell, network *app.Network, err error) fyne.CanvasObject {
	title, detail := "Nobody found", "Guest Wi-Fi may keep devices apart."
	switch {
	case err != nil:
		title, detail = "No network", sentence(err)
	case network != nil && network.Mode() == p2p.Manual:
		detail = "Finding players nearby is turned off in Settings."
	case time.Since(s.connection.since) < app.LonelyAfter:
		return look.Card(look.Caption("Looking for players…", "Anybody who opens Rookery on this network appears here."))
	}
	return look.Card(look.Caption(title, detail), look.Flow(buttons(
		plain("Check network", s.checkNetwork), plain("Invite", func() { s.show(inviteTab) }), plain("Computer", func() { s.start(s.choice.Game, app.VersusComputer) }),
	)...))
}
