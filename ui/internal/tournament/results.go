package tournament

import (
	"rookery/lockstep/tourney"
	"rookery/ui/internal/export"
	"rookery/ui/internal/words"
)

// A drawnPage is the page of results for one state, as a room full of phones asks for it again and again.
type drawnPage struct {
	of       *tourney.Tournament
	language words.Language
	html     []byte
}

// Results is the page of the tournament that is attended, which reloads itself. It is nil if there is none.
func (s *Service) Results() []byte {
	t := s.Current()
	if t == nil || t.State() == nil {
		return nil
	}
	state, page := t.State(), s.page.Load()
	if page == nil || page.of != state || page.language != words.Spoken() {
		page = &drawnPage{state, words.Spoken(), export.TournamentHTML(state, export.Live)}
		s.page.Store(page)
	}
	return page.html
}
