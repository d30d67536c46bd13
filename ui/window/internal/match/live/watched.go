package live

import (
	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/prompt"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/match/field"
	"rookery/ui/window/internal/match/replay"
	"rookery/ui/window/internal/notice"
)

// watched is the source of a match between two others.
type watched struct {
	match.Still
	feed feed
}

// Watch makes the screen of a match between two others.
func Watch(env match.Env, table Watched) *match.Screen {
	subject := match.SubjectOf(env.Home, table.View(), false)
	subject.Chat, subject.Record = false, nil
	s := match.New(env, subject)
	s.Source = watched{match.Still{Screen: s}, feed{s, table, func(lockstep.Event) {}, s.Banner.Warn}}
	return s
}

func (w watched) Begin() {
	s := w.Screen
	w.feed.follow(func() {
		if w.feed.take() {
			s.Near = match.SideOf(s.View, s.Home.Key())
			s.Show()
		}
	})
}

func (w watched) Close(bool)    { w.Screen.Thread.Go(w.feed.table.Close) }
func (w watched) Title() string { return describe.List(words.Say("Watching"), w.Still.Title()) }

func (w watched) Seat() field.Seat {
	return field.Seat{Side: engine.Nobody, Watching: true, UnderWay: !w.Screen.View.Result.Over()}
}

func (w watched) Notice() notice.Notice {
	s := w.Screen
	if !s.View.Result.Over() {
		// The way back to the latest ply is all that an onlooker is offered.
		return noticeOf(w.feed.situation().Prompt(), func(prompt.Choice) notice.Action { return backToLive(s) })
	}
	return replay.Result(s, func(n *notice.Notice, review notice.Action) {
		n.Actions = []notice.Action{notice.Primary(words.Say("Back"), s.Frame.Back.OnTapped), review}
	})
}
