package mistakes

import (
	"cmp"
	"context"
	"slices"

	"rookery/ui/internal/collection"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/home"
	"rookery/ui/internal/review"
	"rookery/ui/internal/study"
)

// A Game is one that has puzzles for the player.
type Game struct {
	View  lockstep.View
	Title string
	Local bool // nobody in it has a key that matters
	Side  engine.Side
	File  *study.File
	Round *Round
}

// A Progress is how far the review of a game has come.
type Progress struct {
	Title       string
	Judged, All int
}

// A History goes through the player's games: first those with a puzzle that was failed, and then the latest.
// It is not safe for concurrent use.
type History struct {
	Home       *home.Home
	Collection *collection.Collection
	// Warn is told of a study that is damaged or cannot be saved, and of an outside engine's fault.
	Warn func(error)

	listed  bool
	waiting []candidate
}

// Next reviews games until one has a mistake that the player has yet to solve. It gives nil when none is left.
func (h *History) Next(ctx context.Context, progress func(Progress)) (*Game, error) {
	if !h.listed {
		waiting, err := h.candidates(ctx)
		if err != nil {
			return nil, err
		}
		h.waiting, h.listed = waiting, true
	}
	for ; len(h.waiting) > 0; h.waiting = h.waiting[1:] {
		switch game := h.open(ctx, h.waiting[0], progress); {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case game != nil:
			h.waiting = h.waiting[1:]
			return game, nil
		}
	}
	return nil, nil
}

// open gives nil for a game that has nothing to ask.
func (h *History) open(ctx context.Context, c candidate, progress func(Progress)) *Game {
	subject, err := h.load(c)
	if err != nil {
		h.Warn(err)
		return nil
	}
	file, err := study.Open(h.Home.Dir, subject)
	if err != nil {
		h.Warn(err)
	}
	if _, judged, all := file.Tally(); judged < all {
		h.review(ctx, file.Study, func(judged int) { progress(Progress{c.title(), judged, all}) })
	}
	if write := file.Changes(); write != nil && ctx.Err() == nil {
		if err := write(); err != nil {
			h.Warn(err)
		}
	}
	unsolved := slices.DeleteFunc(In(file.Study, c.side), func(n *study.Node) bool { return n.Move.Recall == study.Solved })
	if len(unsolved) == 0 {
		return nil
	}
	return &Game{
		View: subject.View, Title: c.title(), Local: c.Match == nil || c.Match.Local(), Side: c.side,
		File: file, Round: NewRound(file.Study, unsolved),
	}
}

func (h *History) review(ctx context.Context, s *study.Study, progress func(judged int)) {
	reviewer := review.New(s.Game, h.Home.Settings.Get().Engine)
	defer reviewer.Close()
	judge := func() (err error) {
		for _, line := range s.Lines() {
			err = cmp.Or(err, reviewer.Judge(ctx, line, func(action *lockstep.Ply, v review.Verdict) {
				s.Judged(action, v)
				_, judged, _ := s.Tally()
				progress(judged)
			}))
		}
		return err
	}
	progress(0)
	err := judge()
	if err != nil && ctx.Err() == nil {
		h.Warn(err)
		s.ForgetVerdicts()
		err = judge()
	}
	if err == nil {
		s.AddBetterLines()
	}
}
