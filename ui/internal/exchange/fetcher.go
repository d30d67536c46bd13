package exchange

import (
	"context"
	"errors"
	"slices"
	"time"

	"rookery/engine/games"
	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/p2p"
)

// A source is what a fetcher remembers of one neighbour.
type source struct {
	done  p2p.Ledger
	asked map[listing]bool
}

// A fetcher takes records from one neighbour at a time.
type fetcher struct {
	*Exchange
	sources map[lockstep.Key]*source
	bytes   int
}

func (f *fetcher) visit(peer lockstep.Key, ledger p2p.Ledger) {
	const maxSources = 1_000
	if f.sources[peer] == nil && len(f.sources) < maxSources {
		f.sources[peer] = &source{asked: map[listing]bool{}}
	}
	from := f.sources[peer]
	if from == nil || from.done == ledger || ledger == f.inventory.Load().ledger ||
		f.network.Home.Settings.Get().Blocks(peer) {
		return
	}
	added, err := f.fetch(peer, from)
	if err == nil {
		from.done = ledger
	}
	if added > 0 {
		f.takeInventory()
	}
}

// fetch takes some of what a neighbour has. It fails if there may be more.
func (f *fetcher) fetch(peer lockstep.Key, from *source) (added int, _ error) {
	// A slow neighbour must leave the others their turns.
	ctx, cancel := context.WithTimeout(f.network.Context, 15*time.Second)
	defer cancel()
	c, err := f.network.Node.Call(ctx, peer, nil, service)
	if err != nil {
		return 0, err
	}
	defer c.Close()
	held := f.inventory.Load()
	if err := p2p.Send(c, held.ledgers); err != nil {
		return 0, err
	}
	listed, err := p2p.Receive[[]listing](c, listingSize*maxListings)
	wanted := slices.DeleteFunc(listed, func(l listing) bool { return held.listings[l] || from.asked[l] })
	for batch := range slices.Chunk(wanted[:min(len(wanted), maxFromOne-len(from.asked))], maxAsked) {
		if held.fetched+added >= maxFetched || f.bytes >= maxBytesFetched {
			break
		}
		orders := f.order(batch)
		if err := p2p.Send(c, orders); err != nil {
			return added, err
		}
		for _, o := range orders {
			l := o.listing
			exported, err := p2p.Receive[[]byte](c, o.limit()+8)
			if err != nil {
				return added, err
			}
			from.asked[l] = true
			switch news, err := f.keep(l, exported); {
			case errors.Is(err, errNotAsListed):
				c.Offend()
				return added, err
			case news:
				added, f.bytes = added+1, f.bytes+len(exported)
			}
		}
	}
	return added, err
}

// An order asks for a record.
type order struct {
	listing
	Held bool `cbor:"3,keyasint,omitempty"` // the caller has another copy
}

// limit is higher for a correction, or whoever has spread a false claim could make the copy with its answer too large
// to follow.
func (o order) limit() int {
	if o.Held {
		return lockstep.MaxRecord
	}
	return maxShared
}

func (f *fetcher) order(batch []listing) (orders []order) {
	for _, l := range batch {
		_, err := f.network.Home.Library.Archive.Stat(l.Match)
		orders = append(orders, order{l, err == nil})
	}
	return orders
}

var errNotAsListed = message.Errorf("the record is not the one that was listed")

func (f *fetcher) keep(l listing, exported []byte) (added bool, _ error) {
	record, err := lockstep.Verify(games.Lookup, exported)
	switch {
	case len(exported) == 0 || errors.Is(err, lockstep.ErrUnsupported):
		return false, err
	case err != nil:
		return false, errNotAsListed
	}
	switch v := record.View(); {
	case v.ID != l.Match || v.Bearing.Gist == lockstep.Gist{}:
		return false, errNotAsListed
	case time.Until(v.Terms.Date()) > furthestAhead:
		// It would make everybody else look idle for all that time.
		return false, nil
	}
	return f.network.Home.Library.Adopt(record, true)
}
