package tourneys

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/services"
	"rookery/ui/internal/tournament"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/options"
)

// A plan is the form for a new tournament.
type plan struct {
	*Screen
	format   tourney.Format
	rounds   int
	minutes  int
	wait     lockstep.Millis
	controls tourney.Controls
	then     []string // the games after the first
	plays    bool

	title   *look.Input
	changed func()
}

func (s *Screen) organiseCard() fyne.CanvasObject {
	p := &plan{
		Screen: s, format: tourney.Swiss, minutes: tournament.UsualMinutes, wait: usualWait(tourney.Swiss),
		title: look.NewInput(words.Say("A title, if you like")),
	}
	summary := look.Small(p.words())
	folds := &options.Folds{Choice: s.Choice, Changed: func() { summary.Set(p.words()) }}
	p.changed = folds.Changed
	toggle, form := folds.Add(p.form)
	return look.Card(look.Column(0, look.Strong(words.Say("Run a tournament")), summary), p.title,
		look.NewCheck(words.Say("I play too"), func(on bool) { p.plays = on }),
		look.Flow(look.Primary(words.Say("Create"), p.create), toggle), form)
}

// usualWait is short in an arena, where the opponent could be playing somebody else.
func usualWait(format tourney.Format) lockstep.Millis {
	if format == tourney.Arena {
		return 60_000
	}
	return 300_000
}

func (p *plan) words() string {
	facts := []string{describe.Format(p.format), p.Choice.OnlineWords()}
	for _, game := range p.then {
		facts = append(facts, words.Say("then %s", describe.Game(game)))
	}
	return describe.List(facts...)
}

func (p *plan) form() fyne.CanvasObject {
	particulars := look.Column(look.Margin, p.particulars()...)
	chosen := func() {
		p.wait = usualWait(p.format)
		look.Fill(particulars, p.particulars()...)
		p.changed()
		p.Nav.LayOut()
	}
	return look.Column(look.Margin,
		options.Bound(words.Say("Format"), tourney.Formats(), describe.Format, &p.format, chosen), particulars,
		p.Choice.GameForm(options.TournamentMatch, p.changed), p.laterGames())
}

func (p *plan) particulars() (parts []fyne.CanvasObject) {
	if p.format == tourney.Arena {
		parts = append(parts, options.Bound(words.Say("Minutes"), []int{10, 20, 30, 45, 60, 90, 120}, strconv.Itoa,
			&p.minutes, p.changed))
	} else if p.format.SetsRounds() {
		parts = append(parts, options.Bound(words.Say("Rounds"), []int{0, 3, 4, 5, 6, 7, 9, 11}, func(n int) string {
			if n == 0 {
				return words.Say("As needed")
			}
			return strconv.Itoa(n)
		}, &p.rounds, p.changed))
	}
	return append(parts,
		options.Bound(words.Say("A player who is not ready loses after"),
			[]lockstep.Millis{60_000, 180_000, 300_000, 600_000, 1_800_000}, minutesWords, &p.wait, p.changed),
		switches(p.format, p.controls, func(change func(*tourney.Controls)) { change(&p.controls) }))
}

// switches are the controls that hold for a whole evening.
func switches(format tourney.Format, now tourney.Controls, set func(func(*tourney.Controls))) fyne.CanvasObject {
	column := look.Column(0)
	add := func(label string, field func(*tourney.Controls) *bool) {
		check := look.NewCheck(label, func(on bool) { set(func(c *tourney.Controls) { *field(c) = on }) })
		check.Checked = *field(&now)
		column.Add(check)
	}
	if format != tourney.Arena {
		add(words.Say("I start each round"), func(c *tourney.Controls) *bool { return &c.OnPress })
	}
	add(words.Say("I approve each entrant"), func(c *tourney.Controls) *bool { return &c.Approval })
	add(words.Say("Silence the chat"), func(c *tourney.Controls) *bool { return &c.Silent })
	return column
}

// laterGames follow in the order in which they are pressed.
func (p *plan) laterGames() fyne.CanvasObject {
	buttons := look.Flow()
	for _, game := range games.All() {
		var button *look.Button
		button = look.NewButton("+ "+describe.Game(game.Name), func() {
			p.then = slices.DeleteFunc(p.then, func(name string) bool { return name == game.Name })
			button.Choose(!button.Chosen)
			if button.Chosen {
				p.then = append(p.then, game.Name)
			}
			p.changed()
		})
		button.Choose(slices.Contains(p.then, game.Name))
		buttons.Add(button)
	}
	return look.Labelled(words.Say("Games that follow it in turn"), buttons)
}

func (p *plan) create() {
	p.Choice.Position = ""
	if _, ok := p.Choice.Confirm(p.Choice.Game, home.Nearby); !ok {
		return
	}
	charter, controls := tourney.Charter{
		Title: lockstep.PlainText(p.title.Text, tourney.MaxTitle), Format: p.format, Wait: p.wait,
	}, p.controls
	if p.format == tourney.Arena {
		charter.Minutes = p.minutes
	} else if p.format.SetsRounds() {
		charter.Rounds = p.rounds
	}
	var err error
	if charter.Conditions, charter.Later, err = tournament.Programme(p.Choice.Choice, p.then); err != nil {
		p.Report(err)
		return
	}
	p.Attendance.Open(func(n *services.Online) (*tournament.Tournament, error) {
		return n.Tournaments.Organise(charter, controls)
	}, p.plays)
}

func minutesWords(m lockstep.Millis) string { return words.Say("%.3g min", m.Duration().Minutes()) }
