package term

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/attend"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/person"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
	"rookery/ui/internal/tournament"
	"rookery/ui/internal/wait"
)

const (
	playerHelp    = "Between games, type ready, standings, withdraw or quit."
	organiserHelp = `As the organiser, type one of:
  start                       draw the first round
  rule [ROUND.]BOARD SCORE    give a game 1-0, 0-1, draw or 0-0; none takes a ruling back
  replay [ROUND.]BOARD        have a game of this round played again
  remove PLAYER               withdraw a player
  standings, end, quit        end finishes the tournament as it stands; after quit it can be resumed`
)

// An attendee is this program in a tournament.
type attendee struct {
	announcer
	network *services.Online
	player  *table.Player // nil if it does not play
	prompts bool          // a person says when they are ready for the next game
	ready   bool
}

type seating struct {
	match lockstep.MatchID
	err   error
}

// attend runs until the tournament is over, or the player has left it.
func (c *console) attend(
	ctx context.Context, network *services.Online, t *tournament.Tournament, player *table.Player,
) error {
	c.tournament = t
	a := &attendee{announcer: announcer{console: c}, network: network, player: player, ready: true}
	if player != nil {
		a.prompts = !player.Computer && isTerminal(c.in)
		t.Enter(*player)
	}
	a.catchUp(t, network)
	if t.Organising() {
		c.sayf(organiserHelp)
	}
	err := a.run(ctx)
	if state := t.State(); state != nil && (err == nil || errors.Is(err, attend.ErrWithdrawn)) {
		if organiser, err := t.Organiser(); err == nil {
			organiser.AwaitFarewells(ctx)
		}
		a.catchUp(t, network)
		c.tellStandings(t.State(), "standings")
	}
	return err
}

// readsLines is false for a script that plays, whose lines are the moves of its next game.
func (a *attendee) readsLines() bool { return a.player == nil || a.player.Computer || a.prompts }

func (a *attendee) run(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var seated chan seating
	for t, ended := a.tournament, false; a.failure == nil; {
		changed := t.Changed()
		a.catchUp(t, a.network)
		if a.told != nil && a.told.Over {
			return nil
		}
		if a.player != nil && !t.Plays() && !t.Organising() {
			return a.awaitWithdrawal(ctx, t)
		}
		if t.Plays() && a.player != nil && a.ready && seated == nil {
			seated = make(chan seating, 1)
			go func(seated chan<- seating) {
				id, err := t.NextMatch(ctx)
				seated <- seating{id, err}
			}(seated)
		}
		var lines <-chan string
		if !ended && a.readsLines() && a.told != nil {
			lines = a.lines()
		}
		var err error
		select {
		case <-ctx.Done():
			return errors.New("interrupted; go on with: rookery-cli resume")
		case <-changed:
		case <-time.After(time.Second):
		case s := <-seated:
			seated, err = nil, a.sit(ctx, s)
		case line := <-lines:
			if ended = line == ""; !ended {
				err = a.obey(line)
			}
		}
		if err != nil {
			return err
		}
	}
	return a.failure
}

func (a *attendee) sit(ctx context.Context, s seating) error {
	t := a.tournament
	switch {
	case errors.Is(s.err, attend.ErrWithdrawn) && t.Organising():
		a.player = nil
		return nil
	case errors.Is(s.err, attend.ErrWithdrawn) && t.Plays():
		return fmt.Errorf("%w; rookery-cli tourney join asks for a place again", s.err)
	case s.err != nil:
		// The loop sees the cause for itself.
		return nil
	}
	a.catchUp(t, a.network)
	table, err := a.network.Open(s.match, table.Options{Player: a.player})
	if err != nil {
		return err
	}
	playing, stop := wait.While(ctx, t.Changed, func() bool { return !t.Overruled(table.View()) })
	defer stop()
	if err = a.play(playing, table); err != nil && t.Overruled(table.View()) {
		a.sayf("The organiser has settled this game.")
		err = nil
	} else if err != nil {
		err = fmt.Errorf("%w; go on with: rookery-cli resume", cmp.Or(errors.Unwrap(err), err))
	}
	a.ready = !a.prompts
	if a.prompts && err == nil && t.Plays() {
		a.sayf("Type ready when you are, for the next round.")
	}
	return err
}

// withdraw resigns the match, and leaves the tournament that it belongs to.
func (n *seat) withdraw(side engine.Side) error {
	if n.tournament == nil {
		return errors.New("this match is not part of a tournament: type resign or quit")
	}
	err := n.table.Do(side, lockstep.Resign{})
	n.tournament.Withdraw()
	return err
}

// obey fails only if the tournament is to be left.
func (a *attendee) obey(line string) error {
	t := a.tournament
	var err error
	switch word, rest := splitWord(line); word {
	case "quit":
		return errors.New("left the tournament; go on with: rookery-cli resume")
	case "ready":
		a.ready = true
	case "standings":
		a.tellStandings(a.told, "table")
	case "withdraw":
		t.Withdraw()
	case "start", "end", "remove", "rule", "replay":
		err = a.order(word, rest)
	case "help", "?":
		a.sayf("%s", map[bool]string{false: playerHelp, true: organiserHelp}[t.Organising()])
	default:
		err = fmt.Errorf("no game is being played, so %.40q is skipped (type help for the commands)", line)
	}
	if err != nil {
		a.complain(err)
	}
	return nil
}

func (a *attendee) order(word, rest string) error {
	organiser, err := a.tournament.Organiser()
	if err != nil {
		return err
	}
	switch word {
	case "start":
		err = organiser.Start()
	case "end":
		err = organiser.Finish()
	case "remove":
		var p tourney.Player
		if p, err = person.Find(a.told.Field, func(p tourney.Player) person.Known { return person.In(a.told, p.Key) },
			rest, "there is no player"); err == nil {
			err = organiser.Remove(p.Key)
		}
	case "rule":
		var ruling tourney.Ruling
		if ruling, err = parseRuling(rest, len(a.told.Played)); err == nil {
			err = organiser.Rule(ruling.Board, ruling.Score)
		}
	case "replay":
		var board tourney.Board
		if board, err = parseBoard(rest, len(a.told.Played)); err == nil {
			err = organiser.Replay(board)
		}
	}
	return err
}

var typedScores = map[string]tourney.Score{
	"1-0": tourney.WhiteWins, "white": tourney.WhiteWins, "0-1": tourney.BlackWins,
	"black": tourney.BlackWins, "0-0": tourney.BothLose,
	"draw": tourney.Drawn, "1/2-1/2": tourney.Drawn, "½-½": tourney.Drawn,
	"0.5-0.5": tourney.Drawn, "1/2": tourney.Drawn, "none": tourney.Undecided,
}

var typedMarks = strings.NewReplacer("–", "-", "—", "-", "−", "-", ":", "-", ",", ".")

func parseBoard(text string, currentRound int) (b tourney.Board, _ error) {
	round, board, both := strings.Cut(strings.TrimSuffix(typedMarks.Replace(strings.TrimSpace(text)), "."), ".")
	if !both {
		round, board = strconv.Itoa(currentRound), round
	}
	var roundErr, boardErr error
	b.Round, roundErr = strconv.Atoi(round)
	b.Number, boardErr = strconv.Atoi(board)
	if roundErr != nil || boardErr != nil {
		return b, fmt.Errorf("%.40q is no board: write its number, or its round and number as in 3.2", text)
	}
	return b, nil
}

func parseRuling(text string, currentRound int) (tourney.Ruling, error) {
	words := append(strings.Fields(typedMarks.Replace(strings.ToLower(text))), "")
	board, err := parseBoard(words[0], currentRound)
	score, known := typedScores[strings.Join(words[1:], "")]
	if !known || err != nil {
		return tourney.Ruling{},
			fmt.Errorf("%.40q is no ruling: write a board and 1-0, 0-1, draw, 0-0 or none, as in rule 2 1-0", text)
	}
	return tourney.Ruling{Board: board, Score: score}, nil
}
