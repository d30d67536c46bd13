package describe

import (
	"time"

	"rookery/p2p"
	"rookery/ui/internal/words"
)

// Stranger says who has to update.
func Stranger(m p2p.Mismatch) string {
	if m == p2p.Newer {
		return words.Say("runs a later Rookery: you need an update")
	}
	return words.Say("needs an update")
}

// Peer says what a player in the lobby is doing.
func Peer(p p2p.Peer) string {
	switch {
	case p.Playing:
		return words.Say("playing")
	case p.Away:
		return words.Say("away")
	}
	return words.Say("free")
}

// Route says how a link runs, with its round trip once that is known.
func Route(r p2p.Route) string {
	millis := max(1, r.RoundTrip.Round(time.Millisecond).Milliseconds())
	switch {
	case r.Relayed && r.RoundTrip == 0:
		return words.Say("relayed")
	case r.Relayed:
		return words.Say("relayed, %d ms", millis)
	case r.RoundTrip == 0:
		return words.Say("direct")
	}
	return words.Say("direct, %d ms", millis)
}

// InternetWarning is what a player is told before mode internet is turned on.
func InternetWarning() string {
	return words.Say("Rookery will ask your router to open a port, and use public relays and the libp2p DHT. " +
		"Your opponents, other players and those servers will see your internet address.")
}

// Finding names a check of the network and its verdict.
func Finding(f p2p.Finding) string {
	check := map[string]string{
		"multicast": words.Say("Finding players nearby"), "relays": words.Say("Relays"),
		"port_mapping": words.Say("Port mapping"), "reachability": words.Say("Being dialled"),
		"tunnel": words.Say("Joining from a browser"),
	}[f.Check]
	verdict := map[p2p.Verdict]string{
		p2p.Works: words.Say("ok"), p2p.Limited: words.Say("limited"),
		p2p.Fails: words.Say("failed"), p2p.Skipped: words.Say("skipped"),
	}[f.Verdict]
	return words.Say("%s: %s", check, verdict)
}
