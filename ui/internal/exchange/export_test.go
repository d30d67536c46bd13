package exchange

import (
	"rookery/ui/internal/home"
)

type (
	Listing = listing
	Ledgers = ledgers
	Order   = order
)

const Service, MaxAsked, MaxShared = service, maxAsked, maxShared

func Listed(h *home.Home) int { return len(inventoryOf(h).listings) }
