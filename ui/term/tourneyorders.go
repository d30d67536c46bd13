package term

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"rookery/lockstep"
	"rookery/lockstep/attend"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/person"
	"rookery/ui/internal/tournament"
)

const organiserHelp = `As the organiser, type one of:
  start, draw, swap A, B      begin the next round; show its draw; have two players change places in it
  rule [ROUND.]BOARD SCORE    give a game 1-0, 0-1, draw or 0-0, also on a wooden board; none takes a ruling back
  replay [ROUND.]BOARD        have a game of this round played again
  who, standings              show who is ready, playing, away or offline; the table
  pause, continue, add [N]    hold the tournament; go on; add rounds, or minutes to an arena
  bye, sit or back PLAYER     give a half-point bye; let a player sit a round out; take that or a withdrawal back
  admit or decline PLAYER     answer one who asks to enter
  enter NAME[, RATING]        enter a player who has no device
  rating PLAYER, N            seed a player by this rating
  move PLAYER, DEVICE|none    take a player to the device at which DEVICE has entered, or to a wooden board
  remove PLAYER               withdraw a player
  deputy PLAYER|none          name who may take over
  announce [TEXT]             show it to everybody
  press, approve or silence on|off    rounds wait for start; entrants wait for admit; nobody chats
  end, quit                   end finishes the tournament as it stands; after quit it can be resumed`

// A desk is where an order is carried out. Text is what follows the order's word.
type desk struct {
	*tournament.Organiser
	*announcer
	text string
}

var orders = map[string]func(desk) error{
	"start": desk.Start, "end": desk.Finish, "draw": desk.showDraw, "who": desk.showRoll, "swap": desk.swap,
	"rule": desk.rule, "result": desk.rule, "replay": desk.replay, "add": desk.add,
	"enter": desk.enter, "rating": desk.rate, "move": desk.move, "deputy": desk.deputy, "back": desk.back,

	"announce": func(d desk) error { return d.Announce(d.text) },
	"pause":    func(d desk) error { return d.Control(func(c *tourney.Controls) { c.Paused = true }) },
	"continue": func(d desk) error { return d.Control(func(c *tourney.Controls) { c.Paused = false }) },
	"press":    func(d desk) error { return d.turn(func(c *tourney.Controls, on bool) { c.OnPress = on }) },
	"approve":  func(d desk) error { return d.turn(func(c *tourney.Controls, on bool) { c.Approval = on }) },
	"silence":  func(d desk) error { return d.turn(func(c *tourney.Controls, on bool) { c.Silent = on }) },

	"remove": func(d desk) error { return d.with(d.text, func(p tourney.Player) error { return d.Remove(p.Key) }) },
	"bye":    func(d desk) error { return d.grant(tourney.HalfBye) },
	"sit":    func(d desk) error { return d.grant(tourney.SitsOut) },
	"admit":  func(d desk) error { return d.answer(d.text, d.Admit) },
	"decline": func(d desk) error {
		return d.answer(d.text, func(a attend.Applicant) error {
			d.Decline(a)
			return nil
		})
	},
}

func (a *attendee) order(carryOut func(desk) error, text string) error {
	organiser, err := a.tournament.Organiser()
	if err != nil {
		return err
	}
	a.catchUp(a.tournament, a.network)
	return carryOut(desk{organiser, &a.announcer, text})
}

func findEntrant(t *tourney.Tournament, text string) (tourney.Player, error) {
	return person.Find(t.Field, func(p tourney.Player) person.Known { return person.In(t, p.Key) }, text, "there is no player")
}

func (d desk) with(name string, do func(tourney.Player) error) error {
	p, err := findEntrant(d.told, name)
	if err != nil {
		return err
	}
	return do(p)
}

func (d desk) answer(name string, do func(attend.Applicant) error) error {
	a, err := person.Find(d.Applicants(), knownAs, name, "nobody is asking to enter who is")
	if err != nil {
		return err
	}
	return do(a)
}

func knownAs(a attend.Applicant) person.Known { return person.Known{Key: a.Key, Name: a.Name} }

func (d desk) turn(set func(*tourney.Controls, bool)) error {
	on, known := map[string]bool{"": true, "on": true, "off": false}[strings.ToLower(d.text)]
	if !known {
		return fmt.Errorf("write on or off, not %.40q", d.text)
	}
	return d.Control(func(c *tourney.Controls) { set(c, on) })
}

func (d desk) grant(leave tourney.Leave) error {
	return d.with(d.text, func(p tourney.Player) error { return d.Grant(p.Key, leave) })
}

func (d desk) back() error {
	return d.with(d.text, func(p tourney.Player) error {
		if p.Withdrawn {
			return d.Readmit(p)
		}
		return d.Grant(p.Key, tourney.NoLeave)
	})
}

func (d desk) rule() error {
	ruling, err := parseRuling(d.text, len(d.told.Played))
	if err != nil {
		return err
	}
	return d.Rule(ruling.Board, ruling.Score)
}

func (d desk) replay() error {
	board, err := parseBoard(d.text, len(d.told.Played))
	if err != nil {
		return err
	}
	return d.Replay(board)
}

func (d desk) add() error {
	if d.text == "" {
		return d.Extend(tournament.UsualExtension(d.told.Format))
	}
	count, err := strconv.Atoi(d.text)
	if err != nil || count < 1 {
		return fmt.Errorf("%.40q is no number of rounds or minutes", d.text)
	}
	return d.Extend(count)
}

func (d desk) swap() error {
	first, second, err := parseTwo(d.text, d.isPlayer)
	if err != nil {
		return err
	}
	return d.with(first, func(a tourney.Player) error {
		return d.with(second, func(b tourney.Player) error {
			if err := d.Swap(a.Key, b.Key); err != nil {
				return err
			}
			return d.showDraw()
		})
	})
}

func (d desk) isPlayer(name string) bool {
	_, err := findEntrant(d.told, name)
	return err == nil
}

func (d desk) enter() error {
	name, rating := parseRated(d.text)
	return d.Enrol(name, rating)
}

func (d desk) rate() error {
	name, number, err := parseTwo(d.text, d.isPlayer)
	rating, notRating := tournament.ParseRating(number)
	if err := cmp.Or(err, notRating); err != nil {
		return err
	}
	return d.with(name, func(p tourney.Player) error { return d.Rate(p.Key, rating) })
}

func (d desk) move() error {
	name, to, err := parseTwo(d.text, d.isPlayer)
	if err != nil {
		return err
	}
	device, err := d.deviceOf(to)
	if err != nil {
		return err
	}
	return d.with(name, func(p tourney.Player) error { return d.Move(p.Key, device) })
}

func (d desk) deputy() error {
	device, err := d.deviceOf(d.text)
	if err != nil {
		return err
	}
	return d.NameDeputy(device)
}

// deviceOf finds that of an applicant or a player. None is the zero key.
func (d desk) deviceOf(name string) (device lockstep.Key, _ error) {
	if strings.EqualFold(name, "none") {
		return device, nil
	}
	if a, err := person.Find(d.Applicants(), knownAs, name, ""); err == nil {
		return a.Key, nil
	}
	p, err := findEntrant(d.told, name)
	if err == nil && !p.HasDevice() {
		err = fmt.Errorf("%s has no device", p.Label())
	}
	return p.Device, err
}

func (d desk) showDraw() error {
	draw, waits := d.Proposal()
	if !waits {
		return errors.New("no draw is waiting")
	}
	d.tellDraw(d.told, draw)
	return nil
}

func (d desk) showRoll() error {
	d.tellRoll(d.told, d.Roll())
	return nil
}
