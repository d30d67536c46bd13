package analyser

import (
	"rookery/lockstep"
	"rookery/ui/window/internal/match/frame"
)

// A Tab is a further page beside the board. It makes a move with the board's Play.
type Tab struct {
	frame.Page
	// Show is given the plies from the start to the one in sight, whenever that is another. Each has its state in
	// Step.Next. It is called at every step, on the widgets' thread, and must not change the list.
	Show func(line []*lockstep.Ply)
}

// tabMakers make the pages that follow the review's. One that has nothing to offer in the board's game reports false.
var tabMakers []func(*Board) (Tab, bool)

func (b *Board) furtherTabs() (tabs []Tab) {
	for _, maker := range tabMakers {
		if t, offered := maker(b); offered {
			tabs = append(tabs, t)
		}
	}
	return tabs
}
