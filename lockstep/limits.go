package lockstep

import "time"

// Limits on what a peer or a file may hold. Past one, the input is refused and nothing changes.
const (
	MaxFrame  = 64 << 10 // bytes
	MaxRecord = 16 << 20 // bytes
	MaxName   = 32       // characters
	MaxChat   = 500      // characters

	maxEntries = 20_000
	maxTalk    = 2_000 // chat lines, offers and declines by one player
	maxEndings = 100   // resignations, aborts, claims and refusals by one player
	// Each player has a share of the record, so that neither can fill it to silence the other.
	// The rest is left for a stored match's framing and clock marks.
	maxBytesEach = 6 << 20
	maxBody      = MaxFrame - 256
	maxState     = MaxFrame / 2 // of a state quoted in a note
)

// How long a player waits before ending a match alone.
const (
	abortAfter = 30 * time.Second
	claimAfter = 60 * time.Second
	maxSkew    = 24 * time.Hour // between the date in the terms and ours
)

// The lag allowance: what it starts at, gains with each move, and is capped at.
const (
	lagStart  = 3 * time.Second
	lagRefill = time.Second
	lagCap    = 7 * time.Second
)
