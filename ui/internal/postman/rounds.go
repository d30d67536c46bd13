package postman

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/post"
	"rookery/ui/internal/wait"
)

const (
	// Own mailboxes are asked so often, and other players' so often.
	askOwn, askOthers = 20 * time.Second, 5 * time.Minute
	// After a failure a player is tried again ever less often.
	firstRetry, lastRetry = 15 * time.Second, 15 * time.Minute
	// searchGap spaces the dials to players who may be anywhere, so that many slow games cost no more than a few.
	searchGap = 10 * time.Second
	// calm lets a burst of changes pass, and the program finish starting.
	calm       = 100 * time.Millisecond
	maxErrands = 8
)

// rounds are what the postman does unasked. Only run's goroutine touches the contacts.
type rounds struct {
	*Postman
	paused   atomic.Int32
	woken    wait.Signal
	contacts map[lockstep.Key]*contact
	underWay atomic.Int32
	searched time.Time

	askedOwn, askedOthers time.Time
	asking                atomic.Bool
}

// A contact is how things stand with one player.
type contact struct {
	sync.Mutex               // is held during an errand
	present    bool          // in the lobby
	news       post.Progress // of what there was to send at the last look
	retry      time.Duration
	next       time.Time
}

func newRounds(p *Postman) *rounds { return &rounds{Postman: p, contacts: map[lockstep.Key]*contact{}} }

func (r *rounds) pause() (resume func()) {
	r.paused.Add(1)
	return func() {
		r.paused.Add(-1)
		r.woken.Fire()
	}
}

func (r *rounds) run() {
	n := r.network
	for wait.Sleep(n.Context, calm); n.Context.Err() == nil; wait.Sleep(n.Context, calm) {
		matches, bag, lobby := n.Home.Matches.PostChanged(), n.Home.Post.Changed(), n.Changed()
		settings, woken := n.Home.Settings.Changed(), r.woken.Next()
		if r.paused.Load() == 0 {
			r.step()
		}
		select {
		case <-n.Context.Done():
		case <-matches:
		case <-bag:
		case <-lobby:
		case <-settings:
		case <-woken:
		case <-time.After(searchGap / 2):
		}
	}
}

func (r *rounds) step() {
	office, present := r.Office(), map[lockstep.Key]bool{}
	for _, p := range r.network.Lobby.Peers() {
		present[p.Key] = true
	}
	correspondents, news, due := office.Correspondents(), office.Addressees(post.News), office.Addressees(post.Reminders)
	for _, key := range slices.AppendSeq(slices.Clip(correspondents), maps.Keys(due)) {
		c := r.contacts[key]
		if c == nil {
			c = &contact{}
			r.contacts[key] = c
		}
		if r.underWay.Load() < maxErrands && c.TryLock() {
			e, needed := r.plan(c, key, present[key], news[key], due[key] > 0)
			if !needed || !r.network.Go(func() { r.carry(c, e) }) {
				c.Unlock()
			}
		}
	}
	r.ask(correspondents)
}

// plan decides what to do about a player now.
func (r *rounds) plan(c *contact, key lockstep.Key, present bool, news post.Progress, due bool) (e errand, needed bool) {
	arrived, fresh := present && !c.present, news != 0 && news != c.news
	c.present, c.news = present, news
	online := present || r.isInTouch(key)
	if arrived || fresh || online && !due {
		c.retry, c.next = 0, time.Time{}
	}
	// On a LAN whoever is there comes into the lobby.
	sought := r.network.Config.Mode != p2p.LAN &&
		(news != 0 || r.network.Home.Settings.Get().IsFriend(key) && !online)
	e = errand{to: key, urge: post.Reminders}
	switch {
	case arrived:
		e.urge, r.askedOwn = post.Everything, time.Time{}
	case time.Now().Before(c.next) || !due && !sought:
		return e, false
	case !sought:
	case c.retry == 0 && (r.isAtBoardWith(key) || news == 0):
		e.dial = true
	case time.Since(r.searched) >= searchGap:
		e.dial, r.searched = true, time.Now()
	case c.retry > 0 || !due:
		return e, false
	}
	r.underWay.Add(1)
	return e, true
}

// isAtBoardWith reports that a match with a player is open, so that its news is a move that has just been made.
func (r *rounds) isAtBoardWith(key lockstep.Key) bool {
	for _, t := range r.network.Home.Matches.Online() {
		if t.View().Terms.Opponent(r.network.Home.Key()).Key == key {
			return true
		}
	}
	return false
}

func (r *rounds) carry(c *contact, e errand) {
	defer r.woken.Fire()
	defer r.underWay.Add(-1)
	defer c.Unlock()
	r.deliver(r.network.Context, e)
	// Even after a success, or letters that stay due would be sent without a pause.
	c.retry = min(max(2*c.retry, firstRetry), lastRetry)
	c.next = time.Now().Add(c.retry)
}

// ask collects the mail. A home with no correspondent asks too, as a challenge may have been left for it.
func (r *rounds) ask(correspondents []lockstep.Key) {
	if time.Since(r.askedOwn) < askOwn || r.asking.Load() {
		return
	}
	if time.Since(r.askedOthers) < askOthers {
		correspondents = nil
	} else if correspondents != nil {
		r.askedOthers = time.Now()
	}
	boxes := r.everywhere(correspondents, false)
	if len(boxes) == 0 {
		return // a relay may be found in a moment
	}
	r.askedOwn = time.Now()
	r.asking.Store(true)
	r.network.Go(func() {
		defer r.woken.Fire()
		defer r.asking.Store(false)
		r.noteOwn()
		r.collect(r.network.Context, boxes)
	})
}
