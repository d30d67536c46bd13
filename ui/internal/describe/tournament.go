package describe

import (
	"cmp"
	"strings"
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/attend"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/person"
	"rookery/ui/internal/words"
)

// Format names a format.
func Format(f tourney.Format) string {
	return cmp.Or(map[tourney.Format]string{
		tourney.RoundRobin: words.Say("Round robin"), tourney.DoubleRoundRobin: words.Say("Double round robin"),
		tourney.Knockout: words.Say("Knockout"), tourney.Arena: words.Say("Arena"),
	}[f], words.Say("Swiss"))
}

// Tournament is the organiser's title, made plain, or else one made of the game.
func Tournament(c tourney.Charter) string {
	title := cmp.Or(strings.TrimSpace(c.Title), words.Say("%s tournament", Game(c.Conditions.Game)))
	return lockstep.PlainText(title, tourney.MaxTitle)
}

// Charter describes a tournament's format and matches.
func Charter(c tourney.Charter) string {
	facts := []string{Format(c.Format), Conditions(c.Conditions)}
	if c.Format == tourney.Arena {
		facts[0] = words.Count(c.Minutes, "Arena of %d minute", "Arena of %d minutes")
	}
	var later []string
	for _, game := range c.Later {
		later = append(later, Game(game.Game))
	}
	if later != nil {
		facts = append(facts, words.Say("then %s", strings.Join(later, ", ")))
	}
	return List(facts...)
}

// Round names one of a tournament's, counted from 1.
func Round(t *tourney.Tournament, number int) string {
	names := []string{words.Say("Final"), words.Say("Semi-finals"), words.Say("Quarter-finals")}
	switch left := len(t.Bracket()) - number; {
	case t.Format == tourney.Arena:
		return words.Say("Games")
	case left >= 0 && left < len(names):
		return names[left]
	}
	return words.Say("Round %d", number)
}

// ArenaProgress is Progress with an arena's clock, if that is running.
func ArenaProgress(t *tourney.Tournament, left time.Duration) string {
	switch {
	case t.Format != tourney.Arena || len(t.Played) == 0 || t.Over:
		return Progress(t)
	case t.Paused:
		return words.Say("Paused, with %s left", Countdown(left))
	case left <= 0:
		return words.Say("Time is up: the last games are being played")
	}
	return words.Say("%s left", Countdown(left))
}

// Progress says how far a tournament is.
func Progress(t *tourney.Tournament) string {
	switch {
	case t.Over && t.Format == tourney.Arena:
		return words.Count(len(t.Current().Games), "Finished after %d game", "Finished after %d games")
	case t.Format == tourney.Arena && len(t.Played) > 0:
		return words.Count(len(t.Current().Games), "%d game so far", "%d games so far")
	case t.Paused && len(t.Played) > 0 && !t.Over:
		return words.Say("Paused in round %d of %d", len(t.Played), t.Planned())
	case t.Over:
		return words.Count(len(t.Played), "Finished after %d round", "Finished after %d rounds")
	case len(t.Played) > 0:
		return words.Say("Round %d of %d", len(t.Played), t.Planned())
	case t.Players > 0:
		return words.Say("%d of %d players have joined", len(t.Field), t.Players)
	}
	return words.Count(len(t.Field),
		"%d player so far; the organiser starts it", "%d players so far; the organiser starts it")
}

// Pair names a game's players, White first.
func Pair(names person.Namer, t *tourney.Tournament, g tourney.Game) string {
	return Versus(names.Name(person.In(t, g.Players[engine.White])), names.Name(person.In(t, g.Players[engine.Black])))
}

// BareScore gives a game's score in figures, or nothing if it has none.
func BareScore(g tourney.Game) string {
	return Figures(g.Score())
}

// Figures writes a score, or nothing for one that is undecided.
func Figures(score tourney.Score) string {
	return map[tourney.Score]string{
		tourney.WhiteWins: "1–0", tourney.BlackWins: "0–1", tourney.Drawn: "½–½", tourney.BothLose: "0–0",
	}[score]
}

// Score gives a game's score, and its basis unless the record proves it.
func Score(g tourney.Game) string {
	score := BareScore(g)
	basis := cmp.Or(map[string]string{
		"no-show": words.Say("no-show"), "ruled": words.Say("ruled"), "aborted": words.Say("aborted"),
		"claimed": words.Say("claimed"), "disputed": words.Say("disputed"), "forfeit": words.Say("forfeit"),
	}[g.Basis()], g.Basis())
	switch {
	case g.Open() && g.ByHand():
		return words.Say("over the board")
	case g.Open():
		return words.Say("to be played")
	case g.NeedsRuling():
		return words.Say("%s: the organiser rules", basis)
	case g.Basis() != string(lockstep.Proved) && g.Basis() != "entered":
		return words.Say("%s (%s)", score, basis)
	}
	return score
}

// Stakes says what a game is played for, where that is not plain.
func Stakes(t *tourney.Tournament, g tourney.Game) string {
	var facts []string
	if len(t.Later) > 0 {
		facts = append(facts, Game(t.ConditionsOf(g).Game))
	}
	if g.MustWin() {
		facts = append(facts, words.Say("last decider: a draw sends Black through"))
	} else if g.Decider > 0 {
		facts = append(facts, words.Say("decider"))
	}
	return List(facts...)
}

// Board is a game's score, and what it is played for.
func Board(t *tourney.Tournament, g tourney.Game) string {
	if stakes := Stakes(t, g); stakes != "" {
		return List(Score(g), stakes)
	}
	return Score(g)
}

// Leave says why a player is not in a round.
func Leave(l tourney.Leave) string {
	return [...]string{
		tourney.NoLeave: words.Say("bye"), tourney.SitsOut: words.Say("sits out"), tourney.HalfBye: words.Say("half-point bye"),
	}[l]
}

// Presence says where a player is, with any countdown.
func Presence(p attend.Presence) string {
	facts := []string{map[attend.Doing]string{
		attend.Offline: words.Say("offline"), attend.Away: words.Say("away"), attend.Ready: words.Say("ready"),
		attend.Playing: words.Say("playing"), attend.NoDevice: words.Say("no device"),
	}[p.Doing]}
	if p.Board.Number > 0 {
		facts = append(facts, words.Say("board %d", p.Board.Number))
	}
	if p.Counting {
		facts = append(facts, words.Say("loses in %s", Countdown(p.Left)))
	}
	if p.Leave != tourney.NoLeave {
		facts = append(facts, Leave(p.Leave))
	}
	return List(facts...)
}

// Reach says whom the organiser could reach while a game was played.
func Reach(c attend.Case) string {
	if c.Watched == 0 {
		return words.Say("You were not there while it was played.")
	}
	var sentences []string
	for side := range engine.Nobody {
		if span := c.Unreached[side]; span > 0 {
			sentences = append(sentences, words.Say("%s was out of your reach for %s.", Side(side), Countdown(span)))
		} else {
			sentences = append(sentences, words.Say("You could reach %s all the time.", Side(side)))
		}
	}
	return strings.Join(sentences, " ")
}

// Controls says what has been switched.
func Controls(before, now tourney.Controls) string {
	var sentences []string
	tell := func(was, is bool, on, off string) {
		if was != is {
			sentences = append(sentences, map[bool]string{true: on, false: off}[is])
		}
	}
	tell(before.Paused, now.Paused, words.Say("The tournament is paused."), words.Say("The tournament goes on."))
	tell(before.OnPress, now.OnPress, words.Say("The organiser starts each round."), words.Say("Rounds start by themselves."))
	tell(before.Approval, now.Approval, words.Say("The organiser approves each entrant."), words.Say("Anybody may enter."))
	tell(before.Silent, now.Silent, words.Say("The chat is silenced."), words.Say("The chat is open again."))
	return strings.Join(sentences, " ")
}
