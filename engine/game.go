// Package engine defines what every game offers the layers above. It imports no game.
//
// Rules are pure: no I/O, clock, goroutine, global randomness, floating point or map order
// may affect them, so that every processor reaches the same state hash.
package engine

import (
	"crypto/sha256"
	"encoding/hex"
	"time"
)

// A Game is one lane's state. It is immutable, so it is safe to keep and to share.
type Game interface {
	Turn() Turn
	// Legal lists the side's actions, where they can be listed.
	Legal(Side) []Action
	// Apply plays an action given in its canonical text. An error names the broken rule.
	// In a sealed turn it takes either side first, and one side's choice never makes the other's illegal.
	Apply(Side, Action) (Step, error)
	// Resolve plays a chance turn.
	Resolve(Seed) (Step, error)
	Outcome() Outcome
	// Claims lists the draws that the player to move may claim.
	Claims() []Reason
	// OutOfTime is a loss for the side, or a draw if the other cannot win.
	OutOfTime(Side) Outcome
	// AppendState appends the canonical bytes from which the state hash is made.
	AppendState([]byte) []byte
}

// An Arranged game begins with the players setting up their armies, which no clock measures.
type Arranged interface {
	Game
	// SetupTime is how long a player may take over a setup. It is 0 once play has begun.
	SetupTime() time.Duration
}

// SetupTime is how long a player may take over the next action if that is a setup, and otherwise 0.
func SetupTime(g Game) time.Duration {
	if arranged, ok := g.(Arranged); ok {
		return arranged.SetupTime()
	}
	return 0
}

// An Action is the canonical text of something that a player does, such as "e2e4".
type Action string

// A Step is what one action did.
type Step struct {
	Next   Game
	Label  string        // the action as players write it, such as "Nf3"
	Events []Event       // what to animate
	Pause  time.Duration // on nobody's clock
}

// An Event is a visible part of a step. Each game defines its own.
type Event interface {
	Cue() Cue
}

// A Cue is how an event sounds. When a step has several, the greatest is heard.
type Cue uint8

// The cues, from least to most urgent.
const (
	CueMove Cue = iota
	CueCapture
	CueCheck
	CueBlast
)

// A Seed decides everything that is random in a start or a chance turn.
type Seed [32]byte

// A Hash is a SHA-256 digest.
type Hash [sha256.Size]byte

func (h Hash) String() string { return hex.EncodeToString(h[:]) }

// StateHash is the digest that peers compare after every action.
func StateHash(g Game) Hash { return sha256.Sum256(g.AppendState(make([]byte, 0, 128))) }
