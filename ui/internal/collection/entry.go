package collection

import (
	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/imports"
	"rookery/ui/internal/library"
	"rookery/ui/internal/openings"
	"rookery/ui/internal/person"
)

// An Entry is a match, or else a game that came as PGN.
type Entry struct {
	ID       lockstep.MatchID
	Match    *library.Summary // nil for a game that came as PGN
	Imported imports.Heading
	Opening  openings.Opening
	// Own is the player's side. It is Nobody in other people's games, and where two people shared the device.
	Own engine.Side

	started bool // of a match
	file    imports.File
	span    imports.Span
	text    imports.TextKey
}

func (m match) entry(key lockstep.Key) Entry {
	return Entry{ID: m.ID, Match: m.Summary, Opening: m.line.Opening, Own: m.ownSide(key), started: len(m.line.Keys) > 0}
}

func (m match) ownSide(key lockstep.Key) engine.Side {
	switch white, black := m.Players[engine.White], m.Players[engine.Black]; {
	case !m.Local():
		return m.SideOf(key)
	case white.Computer == black.Computer:
		return engine.Nobody
	case white.Computer:
		return engine.Black
	}
	return engine.White
}

// sideNamed takes folded names.
func sideNamed(white, black, name string) engine.Side {
	return onlySide(name != "" && white == name, name != "" && black == name)
}

func onlySide(white, black bool) engine.Side {
	switch {
	case white == black:
		return engine.Nobody
	case white:
		return engine.White
	}
	return engine.Black
}

// Game reads an entry that came as PGN.
func (e Entry) Game() (imports.Game, error) { return e.file.Game(e.ID, e.span) }

// Outcome is the zero one unless the game has been won, lost or drawn.
func (e Entry) Outcome() engine.Outcome {
	switch {
	case e.Match == nil:
		return e.Imported.Outcome()
	case e.Match.Result.Scores():
		return e.Match.Result.Outcome
	}
	return engine.Outcome{}
}

// Title names the players, White first.
func (e Entry) Title(names person.Namer) string {
	if e.Match == nil {
		return e.Imported.Title()
	}
	return e.Match.Title(names)
}

// UnderWayHere reports a local match that is not over.
func (e Entry) UnderWayHere() bool {
	return e.Match != nil && e.Match.Local() && !e.Match.Result.Over()
}

// Deletable is false of a match against another device, which the opponent and the ratings rely on.
func (e Entry) Deletable() bool {
	return e.Match == nil || e.Match.Local() || e.Match.Details.Imported && !e.Match.Details.Fetched
}

// A score is who won, with engine.Nobody for a draw, or else noScore.
type score uint8

const (
	noScore = score(engine.Nobody) + 1
	scores  = 4
)

func scoreOf(o engine.Outcome) score {
	if !o.Over() {
		return noScore
	}
	return score(o.Winner)
}

func (m match) score() score {
	if !m.Result.Scores() {
		return noScore
	}
	return scoreOf(m.Result.Outcome)
}
