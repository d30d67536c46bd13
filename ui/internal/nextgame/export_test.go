package nextgame

import (
	"time"

	"rookery/ui/internal/table"
)

func (s *Service) Lasting(t *table.Table, lasts time.Duration) *Rematch { return s.after(t, lasts) }
