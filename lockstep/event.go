package lockstep

import "rookery/engine"

// An Event is something that happened in a match: one of the types in this file.
type Event interface{ event() }

// Started says that both secrets are revealed, so the sides and the lanes are known.
type Started struct{}

// Acted is an action by either side.
type Acted struct {
	Lane Lane
	Ply  *Ply
}

// TookBack says that the entry with this number returned a lane to an earlier ply.
type TookBack struct {
	Lane   Lane
	Number EntryNumber
	To     *Ply
}

// An Offer is a proposal that holds for the next entry of a lane.
type Offer struct {
	By   engine.Side
	Kind OfferKind
}

// Offered is a new offer.
type Offered struct {
	Lane  Lane
	Offer Offer
}

// Declined says that an offer was turned down.
type Declined struct {
	Lane  Lane
	Offer Offer
}

// Said is a line of chat, already plain text.
type Said struct {
	Side engine.Side
	Text string
}

// Ended gives the result. It comes again if later evidence changes that.
type Ended struct{ Result Result }

func (Started) event()  {}
func (Acted) event()    {}
func (TookBack) event() {}
func (Offered) event()  {}
func (Declined) event() {}
func (Said) event()     {}
func (Ended) event()    {}
