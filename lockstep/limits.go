package lockstep

import "time"

// Limits on what a peer or a file may hold. Past one, the input is refused and nothing changes.
const (
	MaxFrame  = 64 << 10 // bytes
	MaxRecord = 16 << 20 // bytes
	MaxName   = 32       // characters
	MaxChat   = 500      // characters

	maxEntries = 20_000
	maxTalk    = 2_000          // chat lines, offers and declines by one player
	maxEndings = 100            // resignations, aborts, claims and refusals by one player
	maxAnswers = 2 * maxEndings // two copies of a home may each answer every claim
	// maxForks is how many surplus entries are put down to a player's copies and backups.
	maxForks = 8
	// By post, every move that two devices both make is one. This only keeps a cheat from filling the record.
	maxForksByPost = 500
	// maxLetter is how many bytes of messages a letter holds. The rest follow once those have arrived.
	maxLetter = 192 << 10
	// maxTerse is the size of a claim or an answer. A note so small is taken even when its author's share is full.
	maxTerse = 64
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
	idleLimit  = 14 * day // in a match with no clock
	// findOutWithin is how long after its link goes a home knows whether it is the one that is offline.
	findOutWithin = 10 * time.Second
)

// How exact an alibi is. The two homes do not notice a dead link at the same moment.
const (
	pulseEvery = 5 * time.Second
	leeway     = 5 * time.Second
	idleLeeway = time.Hour
)

// The lag allowance: what it starts at, gains with each move, and is capped at.
const (
	lagStart  = 3 * time.Second
	lagRefill = time.Second
	lagCap    = 7 * time.Second
)

// MaxSkew is how far the date in the terms may be from ours. It allows for a clock that is a whole day out, and a
// little slow.
const MaxSkew = 24*time.Hour + 10*time.Minute
