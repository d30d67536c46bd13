package lockstep

import (
	"bytes"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/subtle"
	"errors"
	"slices"

	"rookery/engine"
)

// In a slow match each trip may take days, so a sealed turn is shorter. Only one player, the keeper, commits; the other
// then plays openly, and the keeper reveals. The secrets are a hash chain, in which each is the commitment to the next.
// So a player who has pledged its chain with a first move need not commit to a chance turn, which then adds no trip.
// The chain follows from the identity, and a hidden choice travels enciphered, so a restored backup can always reveal.

const (
	// A hidden choice is a nonce, and then the action padded with zeros, so that its length tells nothing.
	hiddenNonce, hiddenBlock = 8, 72
	// chainLength outlasts any match: a reveal follows another entry.
	chainLength = maxEntries / 2
)

func (n *node) pledged(side engine.Side) bool { return n.pledges[side] != engine.Hash{} }

// slowStep is who writes next in a sealed turn, and what. Whoever brings a chance turn about begins it.
func (n *node) slowStep() (engine.Side, entryKind) {
	switch {
	case n.sealing.written == 1:
		return n.sealing.keeper.Other(), entryOpen
	case n.sealing.written == 2:
		return n.sealing.keeper, entryReveal
	case n.game().Turn() != engine.TurnChance || n.author == engine.Nobody:
		return engine.White, entryCommit
	case n.pledged(n.author.Other()):
		return n.author, entryOpen
	}
	return n.author, entryCommit
}

// sealSlowly replays an entry of a sealed turn.
func (n *node) sealSlowly(parent *node, e entry) error {
	if _, due := parent.slowStep(); e.Kind != due {
		return errors.New("the entry is not the one that the sealed turn needs")
	}
	s := &n.sealing
	if s.written == 0 {
		s.chance = n.game().Turn() == engine.TurnChance
	}
	switch {
	case e.Kind == entryCommit:
		s.written, s.keeper, s.waiting, n.pledges[n.author] = 1, n.author, e.Hidden, e.Seal
		n.acted[n.author] = n.acted[n.author] || !s.chance
		return nil
	case e.Kind == entryOpen && s.chance:
		s.written, s.keeper, s.waiting = 2, n.author.Other(), e.Seal[:]
		return nil
	case e.Kind == entryOpen:
		s.written = 2
		return n.play(e.Action, true)
	case sha256.Sum256(e.Seal[:]) != n.pledges[n.author]:
		return errors.New("the reveal does not match its commitment")
	}
	n.pledges[n.author], n.sealing = e.Seal, sealing{}
	if s := parent.sealing; !s.chance {
		return n.play(engine.Action(bytes.TrimRight(encipher(e.Seal, s.waiting), "\x00")), true)
	}
	return n.resolve(engine.Seed(digest("chance", parent.sealing.waiting, e.Seal[:])))
}

// encipher gives what follows the nonce, under a secret. It is its own inverse.
func encipher(secret engine.Hash, text []byte) []byte {
	nonce := text[:min(len(text), hiddenNonce)]
	stream := sha3.SumSHAKE256(labelled("hidden", secret[:], nonce), len(text)-len(nonce))
	subtle.XORBytes(stream, stream, text[len(nonce):])
	return stream
}

// A secretChain is one side's secrets in one lane.
type secretChain struct {
	side engine.Side
	seed engine.Hash
}

func (m *Match) secretChain(lane Lane, side engine.Side) secretChain {
	identity := m.identities[m.record.seatOf(side)]
	return secretChain{side, digest("chain", identity.Seed(), m.record.id[:], []byte{byte(lane)})}
}

// next is the secret that the side reveals next.
func (c secretChain) next(at *node) engine.Hash {
	link := c.seed
	for range chainLength {
		shown := sha256.Sum256(link[:])
		if shown == at.pledges[c.side] {
			break
		}
		link = shown
	}
	return link
}

func (c secretChain) pledge(at *node) engine.Hash {
	secret := c.next(at)
	return sha256.Sum256(secret[:])
}

// slowEntry is a side's next entry in a sealed turn, unless that waits for the player's choice.
func (m *Match) slowEntry(at *node, side engine.Side) (e entry, due bool) {
	_, e.Kind = at.slowStep()
	chain, chance := m.secretChain(at.lane, side), at.game().Turn() == engine.TurnChance
	c, chosen := m.choices[at.sealedTurn(side)]
	switch {
	case e.Kind == entryReveal:
		e.Seal = chain.next(at)
	case e.Kind == entryOpen && chance:
		e.Seal = digest("share", chain.seed[:], at.id[:])
	case chance:
		e.Seal = chain.pledge(at)
	case !chosen:
		return e, false
	case e.Kind == entryOpen:
		e.Action = c.Action
	default:
		nonce, padding := c.Salt[:hiddenNonce], make([]byte, hiddenBlock-len(c.Action)%hiddenBlock)
		hidden := encipher(chain.next(at), slices.Concat(nonce, []byte(c.Action), padding))
		e.Seal, e.Hidden = chain.pledge(at), slices.Concat(nonce, hidden)
	}
	return e, true
}
