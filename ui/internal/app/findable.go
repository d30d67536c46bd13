package app

import (
	"path/filepath"
	"reflect"
	"time"

	"rookery/lockstep"
	"rookery/p2p"
)

// stayFindable tells the node who may find this player over the internet.
func (n *Network) stayFindable() {
	const step, storeEvery = 200 * time.Millisecond, time.Minute
	var told p2p.Circle
	var played []lockstep.Key
	counted, stored := ^uint32(0), time.Now()
	for {
		if created := n.home.created.Load(); created != counted {
			opponents, _ := n.home.Opponents() // History reports a folder that cannot be read
			counted, played = created, nil
			for _, o := range opponents {
				played = append(played, o.Key)
			}
		}
		if circle := n.circle(played); !reflect.DeepEqual(circle, told) {
			told = circle
			n.node.SetCircle(circle)
		}
		// A phone ends its programs without warning.
		if time.Since(stored) > storeEvery {
			stored = time.Now()
			n.storeContacts()
		}
		select {
		case <-n.ctx.Done():
			return
		case <-time.After(step):
		}
	}
}

func (n *Network) circle(played []lockstep.Key) p2p.Circle {
	c := p2p.Circle{Played: played}
	for _, blocked := range n.home.Settings().Blocked {
		c.Blocked = append(c.Blocked, blocked.Key)
	}
	n.locked(func() {
		for _, o := range n.offers {
			c.Invites = append(c.Invites, o.seek.Token)
		}
	})
	return c
}

type contactsFile struct {
	versioned
	p2p.Contacts
}

func (h *Home) contactsPath() string { return filepath.Join(h.Dir, "dht.json") }

func (h *Home) readContacts() p2p.Contacts {
	var file contactsFile
	_ = readJSON(h.contactsPath(), &file) // the bootstrap peers must do
	return file.Contacts
}

func (n *Network) storeContacts() {
	if c := n.node.Contacts(); len(c.Peers) > 0 && !reflect.DeepEqual(c, n.home.readContacts()) {
		_ = writeJSON(n.home.contactsPath(), contactsFile{versioned{fileVersion}, c}) // the same
	}
}
