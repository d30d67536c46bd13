package post

import (
	"slices"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/library"
)

// Corresponds reports a player with whom this one has a match or a challenge going by post, or who is a friend.
func (o Office) Corresponds(key lockstep.Key) bool { return slices.Contains(o.Correspondents(), key) }

// Correspondents lists those players, but for the blocked.
func (o Office) Correspondents() (keys []lockstep.Key) {
	settings := o.Home.Settings.Get()
	add := func(key lockstep.Key) {
		if !slices.Contains(keys, key) && !settings.Blocks(key) {
			keys = append(keys, key)
		}
	}
	for _, friend := range settings.Friends {
		add(friend.Key)
	}
	for _, s := range o.Home.Matches.ByPost() {
		add(s.Terms.Opponent(o.Home.Key()).Key)
	}
	for _, c := range o.Home.Post.Get().Challenges {
		if speaks(c) {
			add(c.Key)
		}
	}
	return keys
}

// Knows adds the past opponents.
func (o Office) Knows(key lockstep.Key) bool {
	if o.Corresponds(key) {
		return true
	}
	past, _ := o.Home.Library.Opponents() // History reports a folder that cannot be read
	return !o.Home.Settings.Get().Blocks(key) &&
		slices.ContainsFunc(past, func(p library.PastOpponent) bool { return p.Key == key })
}

// maxMailboxes bounds those that are remembered for one player, and maxAddresses each one's.
const maxMailboxes, maxAddresses = 4, 4

// NoteMailboxes puts some before those at which a player was known to ask. The old ones may still hold mail.
func (o Office) NoteMailboxes(player lockstep.Key, latest []p2p.Mailbox) error {
	return o.Home.Post.Change(func(bag *home.Postbag) {
		known := p2p.MailboxesAt(bag.Mailboxes[player])
		var texts []string
		var listed []lockstep.Key
		for _, box := range slices.Concat(latest, known) {
			if len(listed) < maxMailboxes && !slices.Contains(listed, box.Key) {
				box.Addrs = slices.Sorted(slices.Values(box.Addrs[:min(len(box.Addrs), maxAddresses)]))
				listed, texts = append(listed, box.Key), append(texts, box.Texts()...)
			}
		}
		if bag.Mailboxes == nil && texts != nil {
			bag.Mailboxes = map[lockstep.Key][]string{}
		}
		if texts != nil {
			bag.Mailboxes[player] = texts
		}
	})
}
