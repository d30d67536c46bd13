package term

import (
	"fmt"

	"rookery/engine"
	"rookery/engine/games"
)

// maxPerftDepth is far beyond what finishes in any open position, and bounds the memory.
const maxPerftDepth = 64

type perftCommand struct {
	gameFlags
	Depth    int    `arg:"" help:"The length of the paths."`
	Position string `help:"Start from this position." placeholder:"FEN"`
	Divide   bool   `help:"Also count the paths that begin with each action."`
}

func (p perftCommand) Run(c *console) error {
	if p.Depth < 0 || p.Depth > maxPerftDepth {
		return usageError{fmt.Errorf("the depth is from 0 to %d, not %d", maxPerftDepth, p.Depth)}
	}
	// Published counts take KQkq as X-FEN does, wherever the king stands.
	s, err := p.start(p.Position, games.Entry.Plain, 0)
	if err != nil {
		return err
	}
	// Classic's boards take no turns with each other, so only the middle one is counted.
	entry, game := s.Game, s.States()[len(s.Lanes)/2]
	if entry.Perft == nil {
		return fmt.Errorf("%s has too many actions to list, so its paths cannot be counted", entry.Name)
	}
	type count struct {
		Action engine.Action `json:"action,omitempty"`
		Nodes  uint64        `json:"nodes"`
	}
	total := uint64(1)
	if p.Depth > 0 {
		total = 0
		entry.Perft(game, p.Depth, func(first engine.Action, paths uint64) {
			total += paths
			if p.Divide {
				c.sayf("%s: %d", first, paths)
				emit(c, count{first, paths})
			} else {
				c.progressf("%d so far", total)
			}
		})
	}
	c.progressf("")
	c.sayf("%d", total)
	emit(c, count{Nodes: total})
	return nil
}
