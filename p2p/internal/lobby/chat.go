package lobby

import (
	"slices"
	"sync"
	"time"
	"unicode/utf8"

	"golang.org/x/time/rate"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/p2p/internal/pace"
)

const (
	maxChatKept  = 200
	maxListeners = 750 // whose tickets fit beside the longest line
	// recentLines is how many of an author's serials are remembered. Anything older than those is a replay.
	recentLines = 16
)

type chat struct {
	Name string   `cbor:"1,keyasint"`
	Text string   `cbor:"2,keyasint"`
	To   []ticket `cbor:"3,keyasint,omitempty"` // of those who were in the lobby
}

// A ticket is a number that a node draws at its start. A line is shown only by those whose ticket it names, so an old
// one cannot be replayed to a newcomer. No date could tell that: clocks may be a day apart.
type ticket uint32

// A Line is something said in the lobby. Its name and text are plain.
type Line struct {
	Number     int // counts the lines that this node has heard
	From       lockstep.Key
	Name, Text string
}

type chatLog struct {
	changed func()
	limiter *pace.Limiter
	own     *rate.Limiter // for our lines, which is half of what others take

	mu     sync.Mutex
	lines  []Line
	count  int
	recent map[lockstep.Key][]serial // in order
}

func newChatLog(changed func()) *chatLog {
	return &chatLog{
		changed: changed, limiter: pace.NewLimiter(2*chatPerSecond, 2*chatBurst),
		own: rate.NewLimiter(chatPerSecond, chatBurst), recent: map[lockstep.Key][]serial{},
	}
}

func (c *chatLog) repeats(a signed) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	recent := c.recent[a.author]
	return slices.Contains(recent, a.Serial) || len(recent) == recentLines && a.Serial < recent[0]
}

// add notes a line, and shows it if it is meant for this node.
func (c *chatLog) add(a signed, meant bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for other := range c.recent {
		if len(c.recent) < maxLobby {
			break
		}
		delete(c.recent, other)
	}
	recent := c.recent[a.author]
	recent = append(recent, a.Serial)
	slices.Sort(recent)
	c.recent[a.author] = recent[max(0, len(recent)-recentLines):]
	if text := lockstep.PlainText(a.Chat.Text, lockstep.MaxChat); text != "" && meant {
		c.count++
		c.lines = append(c.lines[max(0, len(c.lines)+1-maxChatKept):],
			Line{c.count, a.author, lockstep.PlainText(a.Chat.Name, lockstep.MaxName), text})
	}
}

func (c *chatLog) latest() []Line {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.lines)
}

// ErrTooFast refuses a line of chat that others would drop. It can be said again in a second.
var ErrTooFast = message.Errorf("that is too much chat at once: wait a moment")

func (g *gossip) say(name, text string) error {
	switch text = lockstep.PlainText(text, lockstep.MaxChat+2); {
	case text == "":
		return message.Errorf("there is nothing to say")
	case utf8.RuneCountInString(text) > lockstep.MaxChat:
		return message.Errorf("a chat line has at most %d characters", lockstep.MaxChat)
	case !g.chat.own.Allow():
		return ErrTooFast
	}
	g.awaitListener()
	said := &chat{Name: name, Text: text}
	listeners := g.roster.where((*sighting).nearby)
	for _, s := range listeners[:min(len(listeners), maxListeners)] {
		said.To = append(said.To, s.Ticket)
	}
	return g.topic.Publish(g.host.Tasks.Context(), g.own.sign(announcement{Chat: said}))
}

// awaitListener covers the moment in which a roll call has shown the first neighbour, and gossip has no way to it yet.
// A line is sent only once, so it would be lost.
func (g *gossip) awaitListener() {
	const step, steps = 10 * time.Millisecond, 100
	near := func(s sighting) bool { return g.host.HasDirect(s.id) && g.host.IsNeighbour(s.id) }
	for range steps {
		listed := g.roster.where(func(s *sighting) bool { return s.listed })
		if len(g.topic.ListPeers()) > 0 || !slices.ContainsFunc(listed, near) || !g.host.Tasks.Sleep(step) {
			return
		}
	}
}
