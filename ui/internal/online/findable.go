package online

import (
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"time"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/disk"
	"rookery/ui/internal/home"
	"rookery/ui/internal/wait"
)

// stayFindable keeps the node told who may find this player, and call through its relays.
func stayFindable(n *Network) {
	var mu sync.Mutex
	var told p2p.Circle
	follow := func(changed func() <-chan struct{}, update func(*p2p.Circle)) {
		n.Go(func() {
			wait.Follow(n.Context, changed, func() {
				mu.Lock()
				defer mu.Unlock()
				before := told
				update(&told)
				if !reflect.DeepEqual(told, before) {
					n.Node.SetCircle(told)
				}
			})
		})
	}
	// Whoever has been blocked is known first, and so is never listed.
	told.Blocked = blockedIn(n.Home.Settings.Get())
	n.Node.SetCircle(told)
	follow(n.Home.Settings.Changed, func(c *p2p.Circle) { c.Blocked = blockedIn(n.Home.Settings.Get()) })
	var friends, opponents []lockstep.Key
	follow(n.Home.Settings.Changed, func(c *p2p.Circle) {
		friends = nil
		for _, friend := range n.Home.Settings.Get().Friends {
			friends = append(friends, friend.Key)
		}
		c.Played = friendsFirst(friends, opponents)
	})
	follow(n.Home.Matches.Created, func(c *p2p.Circle) {
		past, _ := n.Home.Library.Opponents() // History reports a folder that cannot be read
		opponents = nil
		for _, o := range past {
			opponents = append(opponents, o.Key)
		}
		c.Played = friendsFirst(friends, opponents)
	})
	follow(n.Host.changed.Next, func(c *p2p.Circle) {
		c.Invites, c.Awaited = nil, nil
		for _, o := range n.Host.open() {
			if o.only != nil {
				c.Awaited = append(c.Awaited, *o.only)
			} else {
				c.Invites = append(c.Invites, o.Seek.Token)
			}
		}
	})
	// A phone ends its programs without warning.
	n.Go(func() {
		for n.Context.Err() == nil {
			wait.Sleep(n.Context, time.Minute)
			storeContacts(n.self)
		}
	})
}

// friendsFirst matters because only so many can be told where the player is.
func friendsFirst(friends, opponents []lockstep.Key) []lockstep.Key {
	others := slices.DeleteFunc(slices.Clone(opponents), func(key lockstep.Key) bool { return slices.Contains(friends, key) })
	return slices.Concat(friends, others)
}

func blockedIn(s home.Settings) (keys []lockstep.Key) {
	for _, blocked := range s.Blocked {
		keys = append(keys, blocked.Key)
	}
	return keys
}

type contactsFile struct {
	disk.Versioned
	p2p.Contacts
}

func contactsPath(dir string) string { return filepath.Join(dir, "dht.json") }

func readContacts(dir string) p2p.Contacts {
	var file contactsFile
	_ = disk.ReadJSON(contactsPath(dir), &file) // the bootstrap peers must do
	return file.Contacts
}

func storeContacts(s self) {
	if c := s.Node.Contacts(); len(c.Peers) > 0 && !reflect.DeepEqual(c, readContacts(s.Home.Dir)) {
		_ = disk.WriteJSON(contactsPath(s.Home.Dir), contactsFile{disk.Current, c}) // the same
	}
}
