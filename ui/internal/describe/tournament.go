package describe

import (
	"cmp"
	"slices"
	"strings"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/attend"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/person"
	"rookery/ui/internal/words"
)

// Format names a format.
func Format(f tourney.Format) string {
	if f == tourney.RoundRobin {
		return words.Say("Round robin")
	}
	return words.Say("Swiss")
}

// Tournament is the organiser's title, made plain, or else one made of the game.
func Tournament(c tourney.Charter) string {
	title := cmp.Or(strings.TrimSpace(c.Title), words.Say("%s tournament", Game(c.Conditions.Game)))
	return lockstep.PlainText(title, tourney.MaxTitle)
}

// Charter describes a tournament's format and matches.
func Charter(c tourney.Charter) string { return List(Format(c.Format), Conditions(c.Conditions)) }

// Progress says how far a tournament is.
func Progress(t *tourney.Tournament) string {
	switch {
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
	case g.Open():
		return words.Say("to be played")
	case g.NeedsRuling():
		return words.Say("%s: the organiser rules", basis)
	case g.Basis() != string(lockstep.Proved):
		return words.Say("%s (%s)", score, basis)
	}
	return score
}

// Turn tells a player what the tournament holds for them now.
func Turn(names person.Namer, t *tourney.Tournament, player lockstep.Key) string {
	p, admitted := t.Player(player)
	round := t.Current()
	i := slices.IndexFunc(round.Games, func(g tourney.Game) bool { return g.SideOf(player) != engine.Nobody })
	switch {
	case !admitted:
		return ""
	case t.Over:
		rows := t.Standings()
		own := rows[slices.IndexFunc(rows, func(s tourney.Standing) bool { return s.Key == player })]
		return words.Say("You are number %d of %d, with %v.", own.Rank, len(rows), own.Points)
	case p.Withdrawn:
		return words.Say("You are withdrawn. Join again to be paired in the next round.")
	case len(t.Played) == 0:
		return words.Say("You have joined. The first round has yet to be drawn.")
	case slices.Contains(round.Byes, player):
		return words.Say("You have a bye in this round.")
	case i < 0:
		return words.Say("You will be paired in the next round.")
	case !round.Games[i].Open():
		return words.Say("Your game: %s. The round is still being played.", Score(round.Games[i]))
	}
	g := round.Games[i]
	return words.Say("You play %s against %s on board %d.", Side(g.SideOf(player)),
		names.Name(person.In(t, g.Players[g.SideOf(player).Other()])), g.Board.Number)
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
