// Package lockstep lets two peers that do not trust each other play a match with no referee.
//
// A [Record] is the set of signed messages of a match, and everything that follows from them. A [Match]
// is a player's state machine around a record: frames, intents and the time go in, and an [Output]
// comes out. The package does no I/O, reads no clock, and knows no particular game, network or screen.
package lockstep
