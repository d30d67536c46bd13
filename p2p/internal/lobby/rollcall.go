package lobby

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	pubsub "github.com/libp2p/go-libp2p-pubsub"
	"github.com/libp2p/go-libp2p/core/peer"

	"rookery/lockstep"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/pace"
	"rookery/p2p/internal/wire"
)

// In a roll call two neighbours tell each other how long ago each peer was heard of, and hand over the presences that
// the other lacks. It costs five bytes a peer, where repeating signed presences would cost some thousands.
const rollCall wire.Service = "roll"

const (
	// A crowded lobby has more roll calls, because news needs more of them to get round.
	slowestRoll, fastestRoll = 2 * time.Second, 700 * time.Millisecond
	// doubtAfter is when a peer that nobody has vouched for is asked after.
	doubtAfter = 5 * time.Second
	fanOut     = 3
	maxHanded  = 256 // presences in one roll
	maxRoll    = maxHanded*(maxAnnouncement+8) + 16*maxLobby
)

// An age is in tenths of a second.
type age uint8

const ageUnit = 100 * time.Millisecond

func (a age) duration() time.Duration { return time.Duration(a) * ageUnit }

// A Ledger sums up the rated records that a home can share. Two homes with the same one have nothing to fetch.
type Ledger [8]byte

// A roll is any of the three messages. The caller lists its marks; the other lists its own, with ages and presences;
// and the caller adds those. Each takes the ages as from when it last spoke, so a delay never makes a peer look fresher.
type roll struct {
	Room      string   `cbor:"1,keyasint,omitempty"`
	Marks     []byte   `cbor:"2,keyasint,omitempty"`
	Ages      []age    `cbor:"3,keyasint,omitempty"`
	Presences [][]byte `cbor:"4,keyasint,omitempty"`
	Ledger    Ledger   `cbor:"5,keyasint,omitzero"`
	// Neighbours lets callers spare a peer that has many, such as a greeter.
	Neighbours uint16 `cbor:"6,keyasint,omitempty"`
}

func (r roll) marks() (marks []mark) {
	for rest := r.Marks; len(rest) >= len(mark{}) && len(marks) <= maxLobby; rest = rest[len(mark{}):] {
		marks = append(marks, mark(rest))
	}
	return marks
}

type rollCalls struct {
	*gossip
	ledgerDiffers func(lockstep.Key, Ledger)
	urgent        chan struct{}
	busy          sync.Map // of the peers that are being called
	loads         sync.Map // of each neighbour's own number of neighbours

	ledgerMu sync.Mutex
	ledger   Ledger
}

func (r *rollCalls) setLedger(ledger Ledger) {
	r.ledgerMu.Lock()
	defer r.ledgerMu.Unlock()
	if r.ledger != ledger {
		r.ledger = ledger
		pace.Wake(r.urgent)
	}
}

func (r *rollCalls) ownLedger() Ledger {
	r.ledgerMu.Lock()
	defer r.ledgerMu.Unlock()
	return r.ledger
}

func (r *rollCalls) isBusy(id peer.ID) bool {
	_, busy := r.busy.Load(id)
	return busy
}

func (r *rollCalls) someNeighbours(most int) []peer.ID {
	ids := slices.DeleteFunc(r.topic.ListPeers(), func(id peer.ID) bool { return !r.host.IsNeighbour(id) })
	lots := map[peer.ID]float64{}
	for _, id := range ids {
		load, _ := r.loads.Load(id)
		neighbours, _ := load.(uint16)
		lots[id] = rand.ExpFloat64() * float64(max(neighbours, enoughNeighbours))
	}
	slices.SortFunc(ids, func(a, b peer.ID) int { return cmp.Compare(lots[a], lots[b]) })
	// One that is still being called is probably dead.
	if idle := slices.DeleteFunc(slices.Clone(ids), r.isBusy); len(idle) >= most {
		ids = idle
	}
	return ids[:min(len(ids), most)]
}

func (r *rollCalls) run() {
	for wait := slowestRoll; ; {
		partners := 1
		select {
		case <-r.host.Tasks.Context().Done():
			return
		case <-r.urgent:
			partners = fanOut
		case <-time.After(wait):
		}
		r.roster.update(func() bool { return false })
		for _, id := range slices.Concat(r.someNeighbours(partners), r.witnesses()) {
			r.start(id)
		}
		wait = max(fastestRoll, min(slowestRoll, 3*slowestRoll/time.Duration(1+r.roster.count((*sighting).nearby))))
		if partners > 1 {
			r.host.Tasks.Sleep(announceGap)
		}
	}
}

// witnesses lists who can speak for the peers in doubt. One link may be all that joins two parts of a lobby.
func (r *rollCalls) witnesses() (ids []peer.ID) {
	since := time.Now().Add(-doubtAfter)
	for _, s := range r.roster.where(func(s *sighting) bool { return s.nearby() && s.heard.Before(since) }) {
		witness := s.via
		if r.host.Connected(s.id) {
			witness = s.id
		}
		if len(ids) < fanOut && !r.isBusy(witness) && !slices.Contains(ids, witness) && r.host.Connected(witness) {
			ids = append(ids, witness)
		}
	}
	return ids
}

func (r *rollCalls) start(id peer.ID) {
	if _, busy := r.busy.LoadOrStore(id, true); !busy {
		r.host.Tasks.Go(func() {
			defer r.busy.Delete(id)
			_ = r.exchange(r.host.Tasks.Context(), id) // the next may go better
		})
	}
}

// listing is whom this node would name in a roll, itself too.
func (r *rollCalls) listing() (list []mention, first roll) {
	list = r.roster.mentions()
	if own := r.own.latest(); own != nil {
		list = slices.Insert(list, 0, mention{markOf(own), own, time.Now()})
	}
	for _, s := range list {
		first.Marks = append(first.Marks, s.mark[:]...)
	}
	first.Room, first.Ledger, first.Neighbours = r.room, r.ownLedger(), uint16(len(r.topic.ListPeers()))
	return list, first
}

func (r *rollCalls) complete(own roll, list []mention, theirs []mark, partner lockstep.Key) roll {
	known := make(map[mark]bool, len(theirs))
	for _, m := range theirs {
		known[m] = true
	}
	// The partner is told of a presence of its own that it does not name, in case that is from before its clock was set
	// back.
	if s, held := r.roster.find(partner); held && !known[s.mark] {
		own.Presences, known[s.mark] = append(own.Presences, s.raw), true
	}
	now := time.Now()
	for _, s := range list {
		silent := now.Sub(s.heard)
		own.Ages = append(own.Ages, age(min(silent/ageUnit+1, 255)))
		// The partner has rightly dropped one that is about to go here.
		if !known[s.mark] && silent < forgetAfter*2/3 && len(own.Presences) < maxHanded {
			own.Presences = append(own.Presences, s.raw)
		}
	}
	return own
}

func (r *rollCalls) exchange(ctx context.Context, id peer.ID) error {
	if !r.host.IsNeighbour(id) {
		return errNotHeard
	}
	c, err := r.host.CallConnected(ctx, id, rollCall)
	if err != nil {
		return err
	}
	defer c.Close()
	list, first := r.listing()
	spoke := time.Now()
	if err := wire.Send(c, first); err != nil {
		return err
	}
	theirs, err := wire.Receive[roll](c, maxRoll)
	if err != nil {
		return err
	}
	r.loads.Store(id, theirs.Neighbours)
	last := r.complete(roll{}, list, theirs.marks(), c.Peer)
	err = wire.Send(c, last)
	r.absorb(c, theirs, spoke)
	if err == nil {
		c.AwaitEnd()
	}
	return err
}

func (r *rollCalls) serve(c *wire.Call) {
	first, err := wire.Receive[roll](c, 16*maxLobby)
	if err != nil || first.Room != r.room || !c.Neighbour {
		return
	}
	list, own := r.listing()
	spoke := time.Now()
	if wire.Send(c, r.complete(own, list, first.marks(), c.Peer)) != nil {
		return
	}
	if last, err := wire.Receive[roll](c, maxRoll); err == nil {
		first.Ages, first.Presences = last.Ages, last.Presences
		r.absorb(c, first, spoke)
	}
}

func (r *rollCalls) absorb(c *wire.Call, theirs roll, spoke time.Time) {
	from := address.PeerOf(c.Peer)
	for _, raw := range theirs.Presences[:min(len(theirs.Presences), maxHanded)] {
		if r.roster.holds(markOf(raw)) || bytes.Equal(raw, r.own.latest()) {
			continue
		}
		if err := r.take(from, raw); err != nil {
			r.host.Offend(from)
			return
		}
	}
	r.roster.vouch(from, theirs.marks(), theirs.Ages, spoke)
	if theirs.Ledger != (Ledger{}) && theirs.Ledger != r.ownLedger() {
		r.ledgerDiffers(c.Peer, theirs.Ledger)
	}
}

func (r *rollCalls) take(from peer.ID, raw []byte) error {
	if !r.volume.Allow(from) {
		return errNotHeard
	}
	a, err := readAnnouncement(r.topicName(), raw)
	switch {
	case err != nil:
		return err
	case a.Chat != nil:
		return errors.New("chat is no presence")
	case address.PeerOf(a.author) != from:
		r.note(sighting{signed: a})
	default:
		// It comes from its author, who may be too new or too near its end to have gossiped it.
		r.note(sighting{signed: a, heard: time.Now(), via: from})
		_ = r.topic.Publish(r.host.Tasks.Context(), raw) // other roll calls carry it too
	}
	return nil
}

// follow calls each peer that joins the topic, and sees to each that drops out.
func (r *rollCalls) follow(events *pubsub.TopicEventHandler) {
	for {
		event, err := events.NextPeerEvent(r.host.Tasks.Context())
		switch {
		case err != nil:
			return
		case event.Type == pubsub.PeerJoin:
			r.start(event.Peer)
		default:
			r.loads.Delete(event.Peer)
			r.host.Tasks.Go(func() { r.mend(event.Peer) })
		}
	}
}
