package lockstep

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"time"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep/canon"
)

// A Ply is one action that stands: takebacks leave it out of the line. It is immutable.
type Ply struct {
	Previous *Ply // nil at the start of the lane, where only Step.Next, Hash and Clocks are set
	Number   EntryNumber
	Side     engine.Side // Nobody for a chance turn
	Action   engine.Action
	Step     engine.Step
	Hash     engine.Hash
	Clocks   [2]time.Duration // by side
	final    bool             // a reveal or a setup, which cannot be taken back
}

// Line lists the plies from the start of the lane to this one.
func (p *Ply) Line() (line []*Ply) {
	for ; p != nil; p = p.Previous {
		line = append(line, p)
	}
	slices.Reverse(line)
	return line
}

// States lists the state after each ply of its Line.
func (p *Ply) States() (states []engine.Game) {
	for _, ply := range p.Line() {
		states = append(states, ply.Step.Next)
	}
	return states
}

// rewind finds the latest earlier ply that is wanted, given the ply after it. It never crosses a final ply.
func (p *Ply) rewind(wanted func(undone *Ply) bool) *Ply {
	for ; p.Previous != nil && !p.final; p = p.Previous {
		if wanted(p) {
			return p.Previous
		}
	}
	return nil
}

// A sealing is the progress of a sealed or chance turn: two commitments, then two reveals, White first in each.
type sealing struct {
	written     uint8
	chance      bool
	commitments [2]engine.Hash
	whiteChoice engine.Action
	// In a slow match only the keeper commits. Its hidden choice, or the other's share of a chance, waits for its reveal.
	keeper  engine.Side
	waiting []byte
}

// A node is a lane's state after an entry that a replay accepts.
type node struct {
	id         engine.Hash
	parent     *node
	lane       Lane
	number     EntryNumber
	author     engine.Side
	ply        *Ply
	clocks     [2]time.Duration
	lag        [2]time.Duration // what each side's opponent has reported
	used       time.Duration
	pause      time.Duration
	acted      [2]bool
	offersDraw bool
	sealing    sealing
	outcome    engine.Outcome
	slow       bool
	pledges    [2]engine.Hash // in a slow match, the last link that each side has shown of its chain of secrets
}

func (n *node) game() engine.Game { return n.ply.Step.Next }

func (n *node) bothActed() bool { return n.acted[engine.White] && n.acted[engine.Black] }

func (n *node) sealed() bool {
	turn := n.game().Turn()
	return n.sealing.written > 0 || turn == engine.TurnBoth || turn == engine.TurnChance
}

// writer is the only side that may write the next entry, which is why honest peers never race.
func (n *node) writer() engine.Side {
	switch {
	case n.outcome.Over():
		return engine.Nobody
	case n.sealed() && n.slow:
		side, _ := n.slowStep()
		return side
	case n.sealed():
		return engine.Side(n.sealing.written % 2)
	}
	return n.game().Turn().Side()
}

// owesReveal is the side that has a sealed choice to reveal next, if any.
func (n *node) owesReveal() engine.Side {
	if n.sealing.written < 2 {
		return engine.Nobody
	}
	return n.writer()
}

// running is the side whose clock runs after a node, if any.
func (r *Record) running(n *node) engine.Side {
	if !r.terms.Conditions.Time.Timed() || !n.bothActed() && len(r.lanes) == 1 {
		return engine.Nobody
	}
	return n.writer()
}

// grace is the free time for a first action. With several lanes the clocks run from the start: such a match cannot be
// aborted once one lane is under way, so a player who is behind could otherwise leave the rest unstarted for ever.
func (r *Record) grace(n *node) time.Duration {
	if len(r.lanes) == 1 || n.bothActed() {
		return 0
	}
	return abortAfter
}

// follow replays an entry. It checks everything but the state hash, so that the author can use it to find that.
func (r *Record) follow(parent *node, author engine.Side, e entry) (*node, error) {
	switch {
	case e.Lane != parent.lane || e.Number != parent.number+1:
		return nil, fmt.Errorf("entry %d of lane %d follows entry %d of lane %d",
			e.Number, e.Lane, parent.number, parent.lane)
	case parent.outcome.Over():
		return nil, message.Errorf("the game is over")
	case author != parent.writer():
		return nil, message.Errorf("it is %s's turn", parent.writer().Name())
	case e.Kind != entryFlag && parent.sealed() != (e.Kind == entryCommit || e.Kind == entryReveal || e.Kind == entryOpen):
		return nil, errors.New("commitments and reveals, and nothing else, belong in a sealed turn")
	}
	n := *parent
	n.parent, n.number, n.author, n.used, n.pause = parent, e.Number, author, e.Used.Duration(), 0
	n.offersDraw = e.OffersDraw && e.Kind == entryAct
	if err := r.chargeClock(&n, parent, e); err != nil {
		return nil, err
	}
	var err error
	if n.slow && parent.sealed() && e.Kind != entryFlag {
		return &n, n.sealSlowly(parent, e)
	}
	switch e.Kind {
	case entryAct:
		if n.slow && !n.pledged(author) {
			n.pledges[author] = e.Seal
		}
		if err = n.play(e.Action, false); err == nil && e.Claim != "" && !n.outcome.Over() {
			err = n.claimDraw(e.Claim)
		}
	case entryClaim:
		err = n.claimDraw(e.Claim)
	case entryCommit:
		err = n.commit(e)
	case entryReveal:
		err = n.reveal(r.id, e)
	case entryAgree:
		err = r.agree(&n, parent, e.Offer)
	case entryFlag:
		n.outcome = n.game().OutOfTime(author)
	default:
		err = fmt.Errorf("the entry has the unknown kind %d", e.Kind)
	}
	n.pause += r.grace(&n)
	return &n, err
}

func (r *Record) chargeClock(n, parent *node, e entry) error {
	left, running := millis(n.clocks[n.author]), r.running(parent) == n.author
	switch {
	case e.Used < 0 || e.Lag < 0:
		return errors.New("the entry has a negative time")
	case !running && (e.Used > 0 && !n.slow || e.Kind == entryFlag):
		return errors.New("the entry uses time, but no clock is running")
	case !running:
		return nil
	case e.Used > left || (e.Used == left) != (e.Kind == entryFlag):
		return fmt.Errorf("the entry uses %d ms of the %d ms left", e.Used, left)
	}
	n.clocks[n.author] -= n.used
	n.lag[n.author.Other()] = min(e.Lag, maxBase).Duration()
	if e.Kind == entryAct || e.Kind == entryCommit && parent.game().Turn() == engine.TurnBoth {
		n.clocks[n.author] += r.terms.Conditions.Time.Increment.Duration()
	}
	return nil
}

func (n *node) play(action engine.Action, revealed bool) error {
	step, err := n.game().Apply(n.author, action)
	if err != nil {
		return err
	}
	n.acted[n.author] = true
	n.push(n.author, action, step, revealed || engine.SetupTime(n.game()) > 0)
	return nil
}

func (n *node) push(side engine.Side, action engine.Action, step engine.Step, final bool) {
	n.ply = &Ply{n.ply, n.number, side, action, step, engine.StateHash(step.Next), n.clocks, final}
	n.pause, n.outcome = step.Pause, step.Next.Outcome()
}

func (n *node) claimDraw(why engine.Reason) error {
	if !slices.Contains(n.game().Claims(), why) {
		return message.Errorf("no draw can be claimed for %.40q here", why)
	}
	n.outcome = engine.Draw(why)
	return nil
}

func commitment(
	match MatchID, lane Lane, number EntryNumber, side engine.Side, choice engine.Action, salt [32]byte,
) engine.Hash {
	place := binary.BigEndian.AppendUint32([]byte{byte(lane), byte(side)}, uint32(number))
	return digest("seal", match[:], place, []byte(choice), salt[:])
}

func chanceSeed(white, black engine.Action) engine.Seed {
	return engine.Seed(digest("chance", []byte(white), []byte(black)))
}

func (n *node) commit(e entry) error {
	if n.sealing.written >= 2 {
		return errors.New("a reveal is due, not a commitment")
	}
	n.sealing.chance = n.game().Turn() == engine.TurnChance
	n.sealing.commitments[n.author] = e.Seal
	n.sealing.written++
	n.acted[n.author] = n.acted[n.author] || !n.sealing.chance
	return nil
}

func (n *node) reveal(match MatchID, e entry) error {
	s := n.sealing
	switch {
	case s.written < 2:
		return errors.New("a commitment is due, not a reveal")
	case commitment(match, n.lane, n.number-2, n.author, e.Action, e.Seal) != s.commitments[n.author]:
		return errors.New("the reveal does not match its commitment")
	case n.author == engine.White:
		n.sealing.written++
		n.sealing.whiteChoice = e.Action
	default:
		n.sealing = sealing{}
	}
	if !s.chance {
		return n.play(e.Action, true)
	}
	if n.author == engine.White {
		return nil
	}
	return n.resolve(chanceSeed(s.whiteChoice, e.Action))
}

func (n *node) resolve(seed engine.Seed) error {
	step, err := n.game().Resolve(seed)
	if err == nil {
		n.push(engine.Nobody, "", step, true)
	}
	return err
}

func (r *Record) agree(n, parent *node, signed *envelope) error {
	offer := note{Kind: noteOffer, Head: parent.id}
	if signed == nil && (!parent.offersDraw || parent.author == n.author) {
		return message.Errorf("no draw was offered")
	}
	if signed != nil {
		err := signed.verify(r.id, r.terms.Players)
		if err == nil {
			offer, err = canon.Decode[note](signed.Body)
		}
		if err != nil || signed.Kind != kindNote || r.sides[signed.Signer] == n.author ||
			offer.Kind != noteOffer || offer.Head != parent.id {
			return errors.New("the entry holds no offer that the opponent made at this point")
		}
	}
	target, err := r.checkOffer(parent, offer)
	if offer.Offer == DrawOffer {
		n.outcome = engine.Draw(Agreement)
	} else if err == nil {
		n.ply = target
	}
	return err
}

// checkOffer gives the ply that a takeback returns to.
func (r *Record) checkOffer(at *node, offer note) (*Ply, error) {
	switch {
	case offer.Offer > TakebackOffer:
		return nil, fmt.Errorf("the offer has the unknown kind %d", offer.Offer)
	case at.outcome.Over() || at.sealed():
		return nil, message.Errorf("nothing can be offered in a sealed turn or a finished game")
	case offer.Offer == DrawOffer:
		return nil, nil
	case r.terms.Conditions.Rated:
		return nil, message.Errorf("a rated match has no takebacks")
	}
	target := at.ply.rewind(func(undone *Ply) bool { return undone.Previous.Number == offer.To })
	if target == nil {
		return nil, message.Errorf("there is no such move to take back")
	}
	return target, nil
}
