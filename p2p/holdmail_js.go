package p2p

import "rookery/lockstep"

// HoldMail does nothing: a page has no file to map, and is seldom open for long.
func (*Node) HoldMail(string, func(lockstep.Key) bool) {}
