// Package replay is the match screen's source for a match that is stored, and the panel of any that is over.
// It runs no match.
package replay

import (
	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/imports"
	"rookery/ui/internal/library"
	"rookery/ui/internal/study"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/match/analyser"
	"rookery/ui/window/internal/notice"
)

type source struct{ match.Still }

// New makes the screen of a replay.
func New(env match.Env, subject match.Subject) *match.Screen {
	s := match.New(env, subject)
	s.Source = source{match.Still{Screen: s}}
	return s
}

func (r source) Begin() {
	if r.Screen.Subject().Analysed {
		analyser.Open(r.Screen)
	}
}

func (r source) Notice() notice.Notice {
	s := r.Screen
	if s.Subject().Analysed {
		return notice.Notice{}
	}
	return Result(s, func(n *notice.Notice, review notice.Action) {
		n.Actions = []notice.Action{
			review, notice.Plain(words.Say("Share"), func() { match.Share(s) }).OnlyIf(s.Shown != nil),
		}
	})
}

// Result says how a match has ended. Unless a report has to be saved, onward adds the ways on, with Review among them.
func Result(s *match.Screen, onward func(n *notice.Notice, review notice.Action)) notice.Notice {
	view := s.View
	n := notice.Notice{Title: describe.Outcome(view.Result.Outcome)}
	// What is normal needs no words.
	if standing := view.Result.Standing; standing != lockstep.Proved && standing != describe.Unsigned {
		n.Detail = describe.Standing(view.Result)
	}
	review := notice.Plain(words.Say("Review"),
		func() { analyser.Review(s) }).OnlyIf(len(s.Line) > 1 && view.Result.Over() && !s.Seat().Study)
	if view.Report == "" {
		onward(&n, review)
		return n
	}
	save := notice.Primary(words.Say("Save report"), func() {
		s.Dialogs.SaveAs(view.ID.Short()+"-report.txt", []byte(view.Report))
	})
	n.Detail, n.Alarming, n.Actions = words.Say("The two programs disagree."), true, []notice.Action{save, review}
	return n
}

// Stored reads a match from the archive.
func Stored(h *home.Home, summary library.Summary) (match.Subject, error) {
	record, _, err := h.Library.Record(summary.ID)
	if err != nil {
		return match.Subject{}, err
	}
	return match.SubjectOf(h, record.View(), summary.Local()), nil
}

// Recorded checks a record that is not in the archive, such as a tournament's.
func Recorded(h *home.Home, data []byte) (match.Subject, error) {
	record, err := lockstep.Verify(games.Lookup, data)
	if err != nil {
		return match.Subject{}, err
	}
	subject := match.SubjectOf(h, record.View(), library.Summary{}.Local())
	subject.Record = func() ([]byte, error) { return data, nil }
	return subject, nil
}

// Imported plays through a game that came as PGN.
func Imported(g imports.Game) (match.Subject, error) {
	view, err := g.View()
	text := func(lockstep.View) (string, error) { return g.String(), nil }
	return match.Subject{View: view, Local: true, Analysed: true, Occasion: g.Occasion(), PGN: text}, err
}

// Position is a game's start, or a position in it, with nothing played.
func Position(game games.Entry, setup engine.Setup) (match.Subject, error) {
	subject, err := study.Position(game, setup)
	if err != nil {
		return match.Subject{}, err
	}
	for side := range engine.Nobody {
		subject.View.Players[side].Name = describe.Side(side)
	}
	near := subject.View.Lanes[0].Ply.Step.Next.Turn().First() & 1
	return match.Subject{View: subject.View, Near: near, Local: true, Analysed: true, Occasion: words.Lookup(game.Title)}, nil
}
