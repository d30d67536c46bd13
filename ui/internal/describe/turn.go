package describe

import (
	"slices"
	"strings"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/person"
	"rookery/ui/internal/words"
)

// Turn tells whoever plays at a device what the tournament holds for them now.
func Turn(names person.Namer, t *tourney.Tournament, device lockstep.Key) string {
	p, seated := t.At(device)
	g, paired := t.GameAt(device)
	switch {
	case !seated:
		return ""
	case t.Over:
		rows := t.Standings()
		own := rows[slices.IndexFunc(rows, func(s tourney.Standing) bool { return s.Key == p.Key })]
		return words.Say("You are number %d of %d, with %v.", own.Rank, len(rows), own.Points)
	case t.KnockedOut(p.Key):
		return words.Say("You are knocked out.")
	case p.Withdrawn:
		return words.Say("You are withdrawn. Join again to be paired in the next round.")
	case paired && g.Open():
		return ownGame(names, t, g, g.SideOf(p.Key))
	}
	return betweenGames(t, p)
}

func ownGame(names person.Namer, t *tourney.Tournament, g tourney.Game, side engine.Side) string {
	sentences := []string{words.Say("You play %s against %s on board %d.", Side(side),
		names.Name(person.In(t, g.Players[side.Other()])), g.Board.Number)}
	if len(t.Later) > 0 {
		sentences = append(sentences, words.Say("The game is %s.", Game(t.ConditionsOf(g).Game)))
	}
	if g.MustWin() {
		sentences = append(sentences, words.Say("A draw sends Black through."))
	}
	if g.ByHand() {
		sentences = append(sentences, words.Say("Play it over the board, and tell the organiser the result."))
	}
	return strings.Join(sentences, " ")
}

func betweenGames(t *tourney.Tournament, p tourney.Player) string {
	round := t.Current()
	g, paired := t.GameOfPlayer(p.Key)
	switch arena := t.Format == tourney.Arena; {
	case arena && p.Leave != tourney.NoLeave:
		return words.Say("The organiser has you sit out for now.")
	case p.Leave != tourney.NoLeave:
		return words.Say("You sit out the next round.")
	case len(t.Played) == 0:
		return words.Say("You have joined. The first round has yet to be drawn.")
	case arena:
		return words.Say("You are paired whenever you are ready and somebody else is free.")
	case slices.Contains(round.Byes, p.Key):
		return words.Say("You have a bye in this round.")
	case !paired:
		return words.Say("You will be paired in the next round.")
	case t.RoundDone():
		return words.Say("Your game: %s. The round is over.", Score(g))
	}
	return words.Say("Your game: %s. The round is still being played.", Score(g))
}
