package app

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
)

// FormatWords names a format.
func FormatWords(f tourney.Format) string {
	if f == tourney.RoundRobin {
		return "Round robin"
	}
	return "Swiss"
}

// TournamentTitle is the organiser's title, made plain, or else one made of the game and the format.
func TournamentTitle(c tourney.Charter) string {
	return lockstep.PlainText(cmp.Or(strings.TrimSpace(c.Title), GameTitle(c.Conditions.Game)+" tournament"), tourney.MaxTitle)
}

// CharterWords describes a tournament's format and matches.
func CharterWords(c tourney.Charter) string {
	return FormatWords(c.Format) + " · " + ConditionsWords(c.Conditions)
}

// ProgressWords says how far a tournament is.
func ProgressWords(t *tourney.Tournament) string {
	switch {
	case t.Over:
		return "Finished after " + Counted(len(t.Played), "round")
	case len(t.Played) > 0:
		return fmt.Sprintf("Round %d of %d", len(t.Played), t.Planned())
	case t.Players > 0:
		return fmt.Sprintf("%d of %d players have joined", len(t.Field), t.Players)
	}
	return Counted(len(t.Field), "player") + " so far; the organiser starts it"
}

// Counted puts a number before a noun that takes an s.
func Counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}

// EntrantOf is a player of a tournament by key.
func EntrantOf(t *tourney.Tournament, key lockstep.Key) Known {
	p, _ := t.Player(key)
	return Known{key, lockstep.PlainText(p.Name, lockstep.MaxName)}
}

// PairWords names a game's players, White first.
func PairWords(t *tourney.Tournament, g tourney.Game) string {
	return EntrantOf(t, g.Players[engine.White]).Label() + " – " + EntrantOf(t, g.Players[engine.Black]).Label()
}

// Basis says in one word what a game's score rests on. It is empty while the game is to be played.
func Basis(g tourney.Game) string {
	switch {
	case g.Ruling.Score != tourney.Undecided && g.Ruling.NoShow:
		return "no-show"
	case g.Ruling.Score != tourney.Undecided:
		return "ruled"
	case g.NeedsRuling() && g.Record == nil:
		return string(lockstep.Aborted)
	}
	return string(g.Result.Standing)
}

// ScoreWords gives a game's score, and its basis unless the record proves it.
func ScoreWords(g tourney.Game) string {
	score := map[tourney.Score]string{tourney.WhiteWins: "1–0", tourney.BlackWins: "0–1", tourney.Drawn: "½–½", tourney.BothLose: "0–0"}[g.Score()]
	switch basis := Basis(g); {
	case g.Open():
		return "to be played"
	case g.NeedsRuling():
		return basis + ": the organiser rules"
	case basis != string(lockstep.Proved):
		return score + " (" + basis + ")"
	}
	return score
}

// TurnWords tells a player what the tournament holds for them now.
func TurnWords(t *tourney.Tournament, player lockstep.Key) string {
	p, admitted := t.Player(player)
	round := t.Current()
	i := slices.IndexFunc(round.Games, func(g tourney.Game) bool { return g.SideOf(player) != engine.Nobody })
	switch {
	case !admitted:
		return ""
	case t.Over:
		rows := t.Standings()
		own := rows[slices.IndexFunc(rows, func(s tourney.Standing) bool { return s.Key == player })]
		return fmt.Sprintf("You are number %d of %d, with %v.", own.Rank, len(rows), own.Points)
	case p.Withdrawn:
		return "You are withdrawn. Join again to be paired in the next round."
	case len(t.Played) == 0:
		return "You have joined. The first round has yet to be drawn."
	case slices.Contains(round.Byes, player):
		return "You have a bye in this round."
	case i < 0:
		return "You will be paired in the next round."
	case !round.Games[i].Open():
		return "Your game: " + ScoreWords(round.Games[i]) + ". The round is still being played."
	}
	g := round.Games[i]
	return fmt.Sprintf("You play %s against %s on board %d.", g.SideOf(player).Title(), EntrantOf(t, g.Players[g.SideOf(player).Other()]).Label(), g.Board.Number)
}

// ReachWords says whom the organiser could reach while a game was played.
func ReachWords(c Case) string {
	if c.Watched == 0 {
		return "You were not there while it was played."
	}
	var words []string
	for side := range engine.Nobody {
		if span := c.Unreached[side]; span > 0 {
			words = append(words, fmt.Sprintf("%s was out of your reach for %s.", side.Title(), CountdownWords(span)))
		} else {
			words = append(words, "You could reach "+side.Title()+" all the time.")
		}
	}
	return strings.Join(words, " ")
}

// CountdownWords writes minutes and seconds.
func CountdownWords(left time.Duration) string {
	seconds := int(max(0, left.Round(time.Second)/time.Second))
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
