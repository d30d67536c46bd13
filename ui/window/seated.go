package window

import (
	"rookery/lockstep"
	"rookery/ui/internal/formation"
	"rookery/ui/internal/nextgame"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
	"rookery/ui/window/internal/match/after"
	"rookery/ui/window/internal/match/live"
)

// An ownMatch is one in which this home has a seat, as the screen needs it during play and afterwards.
type ownMatch interface {
	live.Table
	after.Table
}

// seated makes an ownMatch of a table and the services around it.
type seated struct {
	*table.Table
	network *services.Online // nil while the home is offline
}

func (s seated) Formation(v lockstep.View, inHand *formation.Draft) *formation.Draft {
	return formation.InHand(s.Table, v, inHand)
}

func (s seated) Spectators() int {
	if s.network == nil {
		return 0
	}
	return s.network.Spectating.Spectators(s.View().ID)
}

func (s seated) Rematch() *nextgame.Rematch {
	if s.network == nil {
		return nil
	}
	return s.network.Rematches.After(s.Table)
}
