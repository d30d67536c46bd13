package live

import (
	"context"
	"slices"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/formation"
	"rookery/ui/internal/table"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/match/field"
	"rookery/ui/window/internal/match/replay"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/sound"
)

// A Table is a match in which this home has a seat.
type Table interface {
	Watched
	Local() bool
	Shared() bool
	Humans(lockstep.View) [2]bool
	Speaker(lockstep.View, lockstep.Lane) engine.Side
	Undoer(lockstep.View, lockstep.Lane) (engine.Side, bool)
	OwesFirstMove() bool
	Link() table.Connection
	Spectators() int
	RestartEngines()

	// These wait for the disk or the computer, so they are called in the background.
	Do(engine.Side, lockstep.Intent) error
	Undo(lockstep.Lane) error
	Agree(engine.Side, lockstep.Lane, lockstep.OfferKind) error
	ClaimWins(engine.Side) error
	Hint(context.Context, lockstep.View, lockstep.Lane) (engine.Action, error)
	Formation(lockstep.View, *formation.Draft) *formation.Draft
	PutAside()
}

// Next is what follows a match.
type Next interface {
	// Ended is called at each update once the match is over.
	Ended()
	// Offer adds the ways on to the result, with Review among them.
	Offer(n *notice.Notice, review notice.Action)
	Close()
}

// Played is the source of a match in which this home has a seat.
type Played struct {
	match.Still
	Table Table

	feed    feed
	next    Next
	buttons buttons
	// pending is what the table has been asked and has yet to answer.
	pending       map[any]bool
	engineFailure error
}

// Play makes the screen of a match in which this home has a seat.
// Overruled reports that a tournament's organiser has settled it.
func Play(env match.Env, table Table, overruled func(lockstep.View) bool, next func(*match.Screen) Next) *match.Screen {
	subject := match.SubjectOf(env.Home, asPlayed(table.View()), table.Local())
	subject.Near = engine.White
	s := match.New(env, subject)
	p := &Played{Still: match.Still{Screen: s}, Table: table, next: next(s), pending: map[any]bool{}}
	p.feed, p.buttons = feed{s, table, p.heard, p.failed}, buttons{played: p, overruled: overruled}
	s.Source, s.Frame.Chat.OnSay = p, p.say
	p.sit()
	return s
}

// Begin implements match.Source.
func (p *Played) Begin() {
	p.feed.follow(p.catchUp)
	if seat := p.Seat(); seat.Online && seat.UnderWay {
		p.watchLink()
	}
}

// Close implements match.Source. Whatever is read after it sees what the match has left.
func (p *Played) Close(putAside bool) {
	p.next.Close()
	t := p.Screen.Thread
	putAside = putAside && p.Seat().UnderWay
	t.InOrder(func() func() {
		if putAside {
			p.Table.PutAside()
		}
		if p.Table.Local() {
			p.Table.Close()
		} else {
			// It may wait for the opponent to hold the end.
			t.Go(p.Table.Close)
		}
		return nil
	})
}

// Title implements match.Source.
func (p *Played) Title() string {
	if count := p.Table.Spectators(); count > 0 && p.Screen.View.Linked {
		return describe.List(p.Still.Title(), words.Count(count, "%d watching", "%d watching"))
	}
	return p.Still.Title()
}

// watchLink keeps the round trip and the spectators up to date.
func (p *Played) watchLink() {
	p.Screen.ShowLink(p.Table.Link().Route())
	p.Screen.ShowTitle()
	p.Screen.Thread.After(2*time.Second, p.watchLink)
}

// Seat implements match.Source.
func (p *Played) Seat() field.Seat {
	view := p.Screen.View
	return field.Seat{
		Side: p.side(), Humans: p.Table.Humans(view), UnderWay: !view.Result.Over(),
		Online: !p.Table.Local(), Shared: p.Table.Shared(), Draft: p.Table.Formation,
	}
}

func (p *Played) side() engine.Side { return p.Table.Speaker(p.Screen.View, p.Screen.Lane) }

// ownSide is never Nobody: a person whose engine plays is on the engine's side, and any other onlooker on White's.
func (p *Played) ownSide() engine.Side {
	side := p.side()
	switch {
	case side != engine.Nobody:
		return side
	case p.Table.Local():
		return engine.White
	}
	return match.SideOf(p.Screen.View, p.Screen.Home.Key())
}

// sit puts the person's side at the bottom. Online, that is known only once the match has started.
func (p *Played) sit() {
	if !p.Table.Shared() {
		p.Screen.Near = p.ownSide()
	}
}

// Mover implements match.Source.
func (p *Played) Mover(lane lockstep.Lane) engine.Side {
	s := p.Screen
	side := p.Table.Speaker(s.View, lane)
	if s.View.Result.Over() || s.Browsing(lane) || !slices.Contains(s.View.Waiting(side), lane) {
		return engine.Nobody
	}
	return side
}

// Turn is the lane's latest ply, whichever is in sight.
func (p *Played) Turn(lane lockstep.Lane) (*lockstep.Ply, engine.Side) {
	view := p.Screen.View
	return view.Lanes[lane].Ply, p.Table.Speaker(view, lane)
}

// Act implements match.Source.
func (p *Played) Act(lane lockstep.Lane, after *lockstep.Ply, action engine.Action) {
	side, act := p.Table.Speaker(p.Screen.View, lane), lockstep.Act{Lane: lane, Action: action, After: after}
	p.ask(act, func() error { return p.Table.Do(side, act) }, func() {})
}

func (p *Played) say(text string, sent func()) {
	side, say := p.ownSide(), lockstep.Say{Text: text}
	p.ask(say, func() error { return p.Table.Do(side, say) }, sent)
}

// ask has the table do something in the background, and shows what came of it.
// The same request is not made again until then, because it would be the second half of a double click.
func (p *Played) ask(request any, do func() error, done func()) {
	if p.pending[request] {
		return
	}
	p.pending[request] = true
	s := p.Screen
	s.Thread.InOrder(func() func() {
		err := do()
		return func() {
			delete(p.pending, request)
			s.Banner.Disarm()
			p.catchUp()
			s.Refuse(err)
			if err == nil {
				done()
			}
		}
	})
}

// catchUp waits for the table's answers, so that no premove is played on a ply that has already been answered.
func (p *Played) catchUp() {
	s := p.Screen
	if len(p.pending) > 0 {
		return
	}
	if !p.feed.take() {
		s.ShowTitle()
		return
	}
	if s.View.Result.Over() {
		p.next.Ended()
	}
	p.sit()
	s.Show()
	if premover, is := s.Field.(field.Premover); is {
		premover.PlayPremoves()
	}
}

func (p *Played) heard(event lockstep.Event) {
	s := p.Screen
	switch e := event.(type) {
	case lockstep.Offered:
		if !s.View.Here[e.Offer.By] {
			s.Frame.CloseDrawer()
			s.Sound.Play(sound.Notice)
		}
	case lockstep.Declined:
		if e.Offer.By == p.side() {
			s.Banner.Inform(declined(s.Game, e.Lane, e.Offer.Kind))
		}
	}
}

func (p *Played) failed(problem error) {
	if table.EngineFailed(problem) {
		p.engineFailure = problem
		p.Screen.Sound.Play(sound.Notice)
	} else {
		p.Screen.Banner.Warn(problem)
	}
}

// Notice implements match.Source.
func (p *Played) Notice() notice.Notice {
	s := p.Screen
	switch {
	case s.View.Result.Over():
		return replay.Result(s, p.next.Offer)
	case p.engineFailure == nil:
		return noticeOf(p.buttons.situation().Prompt(), p.buttons.action)
	}
	again := notice.Primary(words.Say("Try again"), func() {
		p.engineFailure = nil
		p.Table.RestartEngines()
		s.ShowPanel()
	})
	return notice.Notice{
		Title: words.Say("The match is saved"), Detail: notice.Sentence(p.engineFailure), Alarming: true,
		Actions: []notice.Action{again, notice.Plain(words.Say("Settings"), func() { s.Leave(nav.Settings) })},
	}
}

func declined(game games.Entry, lane lockstep.Lane, kind lockstep.OfferKind) string {
	switch draw := kind == lockstep.DrawOffer; {
	case draw && game.Lanes == nil:
		return words.Say("Your draw offer was declined.")
	case draw:
		return words.Say("Your draw offer on board %s was declined.", game.Lanes[lane])
	case game.Lanes == nil:
		return words.Say("Your takeback offer was declined.")
	}
	return words.Say("Your takeback offer on board %s was declined.", game.Lanes[lane])
}
