package term

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/rematch"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/nextgame"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
)

var errNewOpponent = errors.New("another opponent is wanted")

// afterMatch holds the talk about a rematch, and gives the way to the next match, or nil if there is to be none.
func (c *console) afterMatch(ctx context.Context, network *services.Online, table *table.Table) finder {
	r := network.Rematches.After(table)
	if r == nil {
		return nil
	}
	defer r.Leave()
	var told rematch.State
	for ended := false; c.failure == nil && ctx.Err() == nil; {
		changed, s := r.Changed(), r.State()
		if s.Differs(told) {
			told = s
			c.tellRematch(s)
		}
		var lines <-chan string
		switch {
		case s.Step == rematch.Agreed:
			return func(context.Context, *services.Online) (lockstep.MatchID, error) { return s.Match, nil }
		case s.Step == rematch.Seating:
		case c.held != "" && (isTerminal(c.in) || rematchDue(c.held, s)):
			line := c.held
			c.held = ""
			switch err := obeyRematch(r, s, line); {
			case errors.Is(err, errQuit):
				return nil
			case errors.Is(err, errNewOpponent):
				return c.newOpponent(table)
			case err != nil:
				c.complain(err)
			}
			continue
		case ended && s.Step != rematch.YouProposed, s.Step == rematch.Closed && c.held != "":
			return nil
		case c.held == "" && !ended:
			lines = c.lines()
		}
		select {
		case <-changed:
		case <-ctx.Done():
		case c.held = <-lines:
			ended = c.held == ""
		}
	}
	return nil
}

func (c *console) newOpponent(table *table.Table) finder {
	v := table.View()
	conditions, player := v.Terms.Conditions, table.Players()[lockstep.Host]
	conditions.Colour, conditions.Private = lockstep.RandomColour, false
	if v.Terms.Players[lockstep.Host].Key != c.opened.Key() {
		player = table.Players()[lockstep.Guest]
	}
	return c.pairing(conditions, player)
}

// rematchDue holds a piped line back until the step at which it can be meant.
func rematchDue(line string, s rematch.State) bool {
	switch word, _ := splitWord(line); {
	case s.Step == rematch.YouProposed:
		return false
	case word == "rematch" || word == "accept":
		return s.Step == rematch.YouChoose || s.Step == rematch.TheyProposed
	case word == "yield":
		return s.Step != rematch.TheyChoose
	}
	return true
}

func obeyRematch(r *nextgame.Rematch, s rematch.State, line string) error {
	switch word, rest := splitWord(line); word {
	case "quit":
		return errQuit
	case "new":
		return errNewOpponent
	case "accept":
		return r.Accept()
	case "ask", "yield":
		if (word == "yield") != (s.Step == rematch.YouChoose) {
			return fmt.Errorf("you cannot %s now", word)
		}
		return r.Pass()
	case "rematch":
		switch {
		case s.Step == rematch.TheyProposed && rest == "" && !s.Changed:
			return r.Accept()
		case s.Step == rematch.TheyProposed:
			return errors.New("your opponent has proposed other rules: type accept, new or quit")
		case s.Step == rematch.TheyChoose && rest == "":
			return r.Wish()
		}
		conditions, err := amended(r.Usual(), strings.Fields(strings.ToLower(rest)))
		if err != nil {
			return err
		}
		return r.Propose(conditions)
	}
	return fmt.Errorf("the match is over, so %.40q is skipped", line)
}

// amended reads words such as atomic, 5+3, rated, white or guns=50, in any order.
func amended(usual lockstep.Conditions, words []string) (lockstep.Conditions, error) {
	if len(words) == 0 {
		return usual, nil
	}
	choice, options := home.ChoiceOf(usual), engine.Options{}
	for _, word := range words {
		name, value, isOption := strings.Cut(word, "=")
		entry, notGame := games.Find(word)
		switch _, notTime := lockstep.ParseTimeControl(word); {
		case isOption:
			options[name] = value
		case word == "rated" || word == "casual":
			choice.Rated = word == "rated"
		case slices.Contains([]string{"white", "black", "random"}, word):
			choice.Colour = word
		case notTime == nil:
			choice.Time = word
		case notGame != nil:
			return usual, fmt.Errorf(
				"%.40q is no game, clock, side or option: write it like rematch atomic 5+3 rated white", word)
		case entry.Name != choice.Game:
			choice.Game, choice.Options, choice.Position = entry.Name, nil, ""
		}
	}
	kept := engine.Options{}
	maps.Copy(kept, choice.Options)
	maps.Copy(kept, options)
	choice.Options = kept
	return choice.Conditions()
}

func (c *console) tellRematch(s rematch.State) {
	type proposalJSON struct {
		conditionsJSON
		Side    string `json:"side"`
		Changed bool   `json:"changed"`
	}
	event := struct {
		Event    string        `json:"event"`
		Step     rematch.Step  `json:"step"`
		Seconds  int           `json:"seconds"`
		Asked    bool          `json:"asked"`
		Wished   bool          `json:"wished"`
		Proposal *proposalJSON `json:"proposal,omitempty"`
	}{"rematch", s.Step, int(time.Until(s.Deadline).Round(time.Second).Seconds()), s.Asked, s.Wished, nil}
	if s.Step == rematch.TheyProposed {
		side := map[lockstep.Colour]string{
			lockstep.RandomColour: "random", lockstep.HostIsWhite: "black", lockstep.HostIsBlack: "white",
		}[s.Proposal.Colour]
		event.Proposal = &proposalJSON{conditionsOf(s.Proposal), side, s.Changed}
	}
	emit(c, event)
	var ways []string
	switch s.Step {
	case rematch.Seating, rematch.Agreed:
		return
	case rematch.YouChoose:
		ways = []string{"rematch (or with changes, as in rematch atomic 5+3 rated)"}
	case rematch.TheyChoose:
		ways = []string{"rematch to ask for the same again"}
	case rematch.TheyProposed:
		ways = []string{"accept"}
	}
	if s.CanPass {
		ways = append(ways, map[bool]string{
			true: "yield to let your opponent choose", false: "ask to choose yourself",
		}[s.Step == rematch.YouChoose])
	}
	c.sayf("%s\nType %s, or quit.", describe.Rematch(s, time.Now()),
		strings.Join(append(ways, "new for another opponent"), ", "))
}
