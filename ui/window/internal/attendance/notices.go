package attendance

import (
	"time"

	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/notice"
)

// Reminder calls the player to a game that has been drawn, and counts down to its loss, until the player is ready.
func (a *Attendance) Reminder() (notice.Notice, bool) {
	if !a.IsDue() || a.IsReady() || a.DueOnBoard() {
		return notice.Notice{}, false
	}
	state := a.current.State()
	title := words.Say("%s: be ready in %s", describe.Progress(state), describe.Countdown(a.current.TimeLeft()))
	if state.Paused {
		title = describe.Progress(state)
	}
	return notice.Notice{
		Title:   title,
		Detail:  describe.Turn(a.People.AmongField(state), state, a.Home.Key()),
		Actions: []notice.Action{notice.Primary(words.Say("Ready"), a.Ready)},
	}, true
}

// countDown runs for as long as a tournament is attended.
func (a *Attendance) countDown() {
	if _, due := a.Reminder(); due || a.DueOnBoard() || a.InArena() || a.current.Organising() || a.current.MayTakeOver() {
		a.Changed()
	}
	a.current.thread.After(time.Second, a.countDown)
}

// News is the organiser's announcement, until it is put away, and the call on an officer to take over.
func (a *Attendance) News() (news []notice.Notice) {
	c := a.current
	if c == nil || c.State() == nil {
		return nil
	}
	if said := c.State().Announcement; said.Text != "" && said != c.read && !c.Organising() {
		read := notice.Plain(words.Say("OK"), func() {
			c.read = said
			a.Changed()
		})
		news = append(news, notice.Notice{
			Title: words.Say("The organiser says"), Detail: lockstep.PlainText(said.Text, tourney.MaxAnnouncement),
			Actions: []notice.Action{read},
		})
	}
	if c.MayTakeOver() && c.ChairSilent() {
		news = append(news, notice.Notice{
			Title: words.Say("Nobody is running the tournament"), Detail: words.Say("You can go on with it on this device."),
			Actions: []notice.Action{notice.Primary(words.Say("Take over"), a.TakeOver)},
		})
	}
	return news
}
