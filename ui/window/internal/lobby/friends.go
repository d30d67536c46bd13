package lobby

import (
	"slices"

	"rookery/p2p"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/friends"
	"rookery/ui/internal/person"
	"rookery/ui/internal/post"
	"rookery/ui/internal/services"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/notice"
)

// readFriends reads the scores in the background, whenever the list has changed.
func (l *listing) readFriends() {
	settings := l.Home.Settings.Get()
	if slices.Equal(settings.Friends, l.friendsRead) {
		return
	}
	l.friendsRead = settings.Friends
	l.Thread.Background(func() func() {
		found, _ := friends.List(settings, l.Home.Library, l.Home.Key()) // History reports a folder that cannot be read
		return func() {
			if slices.Equal(settings.Friends, l.friendsRead) {
				l.friends = found
				l.update()
			}
		}
	})
}

// friendItems has those who are online first.
func (l *listing) friendItems(network *services.Online, peers []p2p.Peer) []cards.Item {
	var online, away []cards.Item
	for _, friend := range l.friends {
		if l.Home.Settings.Get().Blocks(friend.Key) {
			continue
		}
		state, list := words.Say("Away"), &away
		if network != nil && network.Postman.IsOnline(friend.Key) {
			state, list = words.Say("Online"), &online
		}
		if i := slices.IndexFunc(peers, func(p p2p.Peer) bool { return p.Key == friend.Key }); i >= 0 {
			state = describe.List(state, network.Describe(peers[i]))
		}
		if slices.ContainsFunc(l.Desk.Challenges, func(c post.Challenge) bool { return c.Key == friend.Key && !c.Incoming }) {
			state = describe.List(state, words.Say("challenged"))
		}
		name := l.names.Name(friend.Known)
		*list = append(*list, cards.RowItem(friend.Key.String(), name,
			describe.List(state, words.Say("your score %v–%v", friend.Score[0], friend.Score[1])),
			l.challengeAction(name, friend.Key), l.moreAction(friend.Known)))
	}
	return l.friendsSection.Of(words.Say("Friends"), slices.Concat(online, away), l.update)
}

func (l *listing) moreAction(player person.Known) notice.Action {
	return notice.Action{Label: words.Say("More"), Icon: "more", Weight: notice.Quiet, Do: func() { l.PlayerMenu(player) }}
}
