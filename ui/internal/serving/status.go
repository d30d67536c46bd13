// Package serving lets phones join with nothing installed: it serves the window as a page, and the tunnels through
// which that reaches the lobby. It also serves a tournament's results. It reads nothing of the home, and knows no screen.
package serving

import "strings"

// These follow the page's own address.
const tunnelName, resultsName = "tunnel", "results"

// A Status is what the player is told.
type Status struct {
	// URLs has the page's address on each network of this device, the likeliest first. It is empty unless phones can join.
	URLs   []string
	Guests int
	// Problem says why phones cannot join although that is turned on. There may still be an address on loopback.
	Problem error
}

// URL is the address to show, or empty.
func (s Status) URL() string {
	if len(s.URLs) == 0 {
		return ""
	}
	return s.URLs[0]
}

// ResultsURL is that of a tournament's pairings and standings, or empty.
func (s Status) ResultsURL() string {
	if s.URL() == "" {
		return ""
	}
	return s.URL() + "/" + resultsName
}

// Link gives what an invite's QR code holds: an address that opens the seat, if phones can join. A program that is
// installed finds the invite in it too. As a fragment, the invite is not sent in the request.
func (s Status) Link(invite string) string {
	return strings.TrimPrefix(s.URL()+"#"+invite, "#")
}
