package lockstep

import (
	"errors"

	"rookery/engine"
	"rookery/engine/message"
)

var errOver = message.Errorf("the match is over")

// An Intent is something that a player here wants to do: one of the types in this file.
type Intent interface {
	carryOut(m *Match, side engine.Side, now Instant) error
}

// Do carries out an intent for a side. An error says why not, and then the intent has changed nothing.
func (m *Match) Do(side engine.Side, intent Intent, now Instant) error {
	// A flag that has fallen comes before anything that the player wants.
	m.Tick(now)
	defer m.Tick(now)
	if !m.plays(side) {
		return message.Errorf("%s is not played here", side.Name())
	}
	return intent.carryOut(m, side, now)
}

// live is the head of a lane in a match that is under way.
func (m *Match) live(lane Lane) (*node, error) {
	switch {
	case m.result.Over():
		return nil, errOver
	case m.record.lanes == nil:
		return nil, message.Errorf("the match has not started")
	case int(lane) >= len(m.record.lanes):
		return nil, message.Errorf("there is no lane %d", lane)
	}
	return m.record.head(lane), nil
}

// Act plays an action. In a sealed turn it makes the choice, which waits for its turn.
type Act struct {
	Lane   Lane
	Action engine.Action
	After  *Ply // if set, the action is refused unless this is still the lane's last ply
}

func (a Act) carryOut(m *Match, side engine.Side, now Instant) error {
	at, err := m.live(a.Lane)
	switch {
	case err != nil:
		return err
	case a.After != nil && (a.After.Number != at.ply.Number || a.After.Hash != at.ply.Hash):
		return message.Errorf("the position has changed")
	case !at.sealed():
		// A draw offered on the player's own turn goes along with the move.
		_, offered := m.record.openOffer(at, side, DrawOffer)
		return m.write(at, side, entry{Action: a.Action, OffersDraw: offered}, now)
	case !m.mayAct(at, side):
		return message.Errorf("there is no choice to make now")
	}
	if _, err := at.game().Apply(side, a.Action); err != nil {
		return err
	}
	return m.choose(at.sealedTurn(side), a.Action)
}

func (m *Match) mayAct(at *node, side engine.Side) bool {
	if err := m.cannotWrite(); !m.plays(side) || at.outcome.Over() || err != nil && !errors.Is(err, errNotLevel) {
		return false
	}
	if _, kept := m.kept[at.id]; !at.sealed() {
		return at.writer() == side && !kept
	}
	_, chosen := m.choices[at.sealedTurn(side)]
	return !chosen && at.game().Turn() == engine.TurnBoth && at.sealing.written <= uint8(side)
}

// ClaimDraw claims a draw that the rules allow now, or after Action if that is set.
type ClaimDraw struct {
	Lane   Lane
	Action engine.Action
}

func (c ClaimDraw) carryOut(m *Match, side engine.Side, now Instant) error {
	at, err := m.live(c.Lane)
	if err != nil {
		return err
	}
	e, game := entry{Kind: entryClaim}, at.game()
	if c.Action != "" {
		step, err := game.Apply(side, c.Action)
		if err != nil {
			return err
		}
		e, game = entry{Action: c.Action}, step.Next
	}
	claims := game.Claims()
	if len(claims) == 0 {
		return message.Errorf("the rules allow no draw to be claimed here")
	}
	e.Claim = claims[0]
	return m.write(at, side, e, now)
}

// Propose offers a draw, or to take back the player's last action. If the opponent has offered that kind, it accepts.
type Propose struct {
	Lane Lane
	Kind OfferKind
}

func (p Propose) carryOut(m *Match, side engine.Side, now Instant) error {
	at, err := m.live(p.Lane)
	if err != nil {
		return err
	}
	if _, open := m.record.openOffer(at, side.Other(), p.Kind); open {
		return Answer{p.Lane, p.Kind, true}.carryOut(m, side, now)
	}
	offer := note{Kind: noteOffer, Head: at.id, Offer: p.Kind}
	if p.Kind == TakebackOffer {
		target := at.beforeLastActionOf(side)
		if target == nil {
			return message.Errorf("there is no move to take back")
		}
		offer.To = target.Number
	}
	if _, made := m.record.findOffer(at, noteOffer, side, p.Kind); made {
		return message.Errorf("a %v has already been offered at this move", offerNames[p.Kind])
	}
	return m.publishNote(m.record.seatOf(side), offer, now)
}

func (n *node) beforeLastActionOf(side engine.Side) *Ply {
	return n.ply.rewind(func(undone *Ply) bool { return undone.Side == side })
}

// Answer accepts or declines the opponent's offer.
type Answer struct {
	Lane   Lane
	Kind   OfferKind
	Accept bool
}

func (a Answer) carryOut(m *Match, side engine.Side, now Instant) error {
	at, err := m.live(a.Lane)
	if err != nil {
		return err
	}
	offer, open := m.record.openOffer(at, side.Other(), a.Kind)
	reply := note{Kind: noteOffer, Head: at.id, Offer: a.Kind, To: offer.To}
	switch {
	case !open:
		return message.Errorf("no %v is on offer", offerNames[a.Kind])
	case !a.Accept:
		reply.Kind = noteDecline
	case at.writer() == side:
		return m.write(at, side, entry{Kind: entryAgree, Offer: offer.signed}, now)
	}
	return m.publishNote(m.record.seatOf(side), reply, now)
}

// Resign gives up the match.
type Resign struct{}

func (Resign) carryOut(m *Match, side engine.Side, now Instant) error {
	if _, err := m.live(0); err != nil {
		return err
	}
	return m.publishNote(m.record.seatOf(side), note{Kind: noteResign, Heads: m.record.heads()}, now)
}

// Abort calls off a match in which both players have not yet acted.
type Abort struct{}

func (Abort) carryOut(m *Match, side engine.Side, now Instant) error {
	if m.untilAbort(now) > 0 {
		return message.Errorf(
			"a match can be aborted only before both players have acted, after a wait of %v and any setup time", abortAfter)
	}
	return m.publishNote(m.record.seatOf(side), note{Kind: noteAbort, Heads: m.record.heads()}, now)
}

// ClaimWin claims a lane from an opponent who is out of time or gone.
type ClaimWin struct{ Lane Lane }

func (c ClaimWin) carryOut(m *Match, side engine.Side, now Instant) error {
	at, err := m.live(c.Lane)
	if err != nil {
		return err
	}
	outOfTime, gone := m.untilClaim(c.Lane, now)
	switch {
	case min(outOfTime, gone) <= 0:
	case at.slow:
		return message.Errorf(
			"a win can be claimed only when the opponent's days have run out; they begin when your move leaves this device")
	case m.offline:
		return message.Errorf("you are offline, so you cannot claim the win")
	case m.own.explains(claimAfter) && !m.record.idles(at):
		return message.Errorf("you have been away, so you cannot claim the win until you have reached your opponent")
	default:
		return message.Errorf(
			"a win can be claimed only from an opponent who is to move: in a timed match when out of time or gone for %v, in a rated one with no clock after %d days, or from one who withholds a reveal",
			claimAfter, idleLimit/day)
	}
	seat := m.record.seatOf(side)
	_, kept := m.kept[at.id]
	return m.publishNote(seat, note{
		Kind: noteClaim, Head: at.id, Gone: outOfTime > 0, Serial: m.record.nextSerial(seat, at), Kept: kept,
	}, now)
}

// Say sends a line of chat.
type Say struct{ Text string }

func (s Say) carryOut(m *Match, side engine.Side, now Instant) error {
	// One character past the limit is kept, so that the record refuses a long line and none is cut in silence.
	text := PlainText(s.Text, MaxChat+1)
	if text == "" {
		return message.Errorf("there is nothing to say")
	}
	seat := m.record.seatOf(side)
	return m.publishNote(seat, note{Kind: noteChat, Text: text, Serial: uint16(m.record.talk[seat])}, now)
}
