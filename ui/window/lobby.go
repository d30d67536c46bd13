package window

import (
	"time"

	"fyne.io/fyne/v2"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

func lobbyScreen(s *shell) screen {
	people := look.Column(look.Gap)
	page := look.Page(
		look.Column(0, look.Heading("Lobby"), look.Small("You are "+s.label()+". Change the name in Settings.")),
		offerCard(s, "Your game", primary("Offer to everyone", func() { s.start(s.choice.Game, app.Nearby) })),
		people,
	)
	return screen{page, func() {
		look.Fill(people, lobbyCards(s)...)
		page.Refresh()
	}}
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
		challenge := plain("Challenge", func() {
			if conditions, ok := s.chosen(s.choice.Game, app.Nearby); ok {
				s.challenge(peer.Label(), peer.Key, conditions)
			}
		})
		players = append(players, rowCard(peer.Label(), capitalised(app.PeerWords(peer)), challenge))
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
		plain("Invite", func() { s.show(inviteTab) }), plain("Computer", func() { s.start(s.choice.Game, app.VersusComputer) }),
	)...))
}
