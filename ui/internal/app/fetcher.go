package app

import (
	"context"
	"errors"
	"slices"
	"time"

	"rookery/engine/games"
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
	*Network
	sources map[lockstep.Key]*source
	bytes   int
}

func (f *fetcher) visit(peer lockstep.Key, ledger p2p.Ledger) {
	const maxSources = 1_000
	if f.sources[peer] == nil && len(f.sources) < maxSources {
		f.sources[peer] = &source{asked: map[listing]bool{}}
	}
	from := f.sources[peer]
	if from == nil || from.done == ledger || ledger == f.sharing.current().ledger || f.home.Settings().Blocks(peer) {
		return
	}
	added, err := f.fetch(peer, from)
	if err == nil {
		from.done = ledger
	}
	if added > 0 {
		f.restock()
	}
}

// fetch takes some of what a neighbour has. It fails if there may be more.
func (f *fetcher) fetch(peer lockstep.Key, from *source) (added int, _ error) {
	// A slow neighbour must leave the others their turns.
	ctx, cancel := context.WithTimeout(f.ctx, 15*time.Second)
	defer cancel()
	c, err := f.node.Call(ctx, peer, nil, p2p.Records)
	if err != nil {
		return 0, err
	}
	defer c.Close()
	sh := f.sharing.current()
	if err := p2p.Send(c, sh.ledgers); err != nil {
		return 0, err
	}
	listed, err := p2p.Receive[[]listing](c, 48*maxListings)
	wanted := slices.DeleteFunc(listed, func(l listing) bool { return sh.listings[l] || from.asked[l] })
	for batch := range slices.Chunk(wanted[:min(len(wanted), maxFromOne-len(from.asked))], maxAsked) {
		if sh.fetched+added >= maxFetched || f.bytes >= maxBytesFetched {
			break
		}
		if err := p2p.Send(c, batch); err != nil {
			return added, err
		}
		for _, l := range batch {
			exported, err := p2p.Receive[[]byte](c, maxShared+8)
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

var errNotAsListed = errors.New("the record is not the one that was listed")

func (f *fetcher) keep(l listing, exported []byte) (added bool, _ error) {
	record, err := lockstep.Verify(games.Lookup, exported)
	switch {
	case len(exported) == 0 || errors.Is(err, lockstep.ErrUnsupported):
		return false, err
	case err != nil:
		return false, errNotAsListed
	}
	if v := record.View(); v.ID != l.Match || !(Summary{Terms: v.Terms, Result: v.Result}).shared() {
		return false, errNotAsListed
	}
	return f.home.adopt(record, true)
}
