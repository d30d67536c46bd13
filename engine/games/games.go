// Package games is the catalogue. Menus, flags and option checks are built from it, so no layer
// above names a game except to draw its board.
package games

import (
	"slices"
	"strings"
	"unicode"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/ladders"
	"rookery/engine/message"
)

// An Entry describes one game. Its functions take states that its own rules made.
type Entry struct {
	Name    string // as the command line and records have it
	Title   string
	Summary string // one sentence
	Text    string // the rules, in Markdown: headings, paragraphs and lists only
	Options []Option
	Family  Family
	Layouts int // how many it has, numbered from 1; 0 for a game that has none

	// Example is an action as a player might type it.
	Example string
	// Parse turns what a side has typed into a canonical action.
	Parse func(g engine.Game, side engine.Side, typed string) (engine.Action, error)
	// Position writes a state in the game's own notation.
	Position func(engine.Game) string
	// Choose is the computer player. The brief's side must have an action.
	Choose func(engine.Game, engine.Brief) engine.Action
	// Analyst makes the computer at full strength, for the states of one match.
	Analyst func(engine.Megabytes) engine.Analyst
	// Pass hands the turn over, against the rules, to find what the other side threatens. One side must be to move.
	Pass func(engine.Game) (engine.Game, error)
	// Perft reports the number of move paths of a length that start with each legal action.
	// It is nil for a game whose actions cannot be listed.
	Perft func(g engine.Game, depth int, each func(first engine.Action, paths uint64))
	// Audit checks each of the game's layouts. It is nil for a game that has none.
	Audit func(each func(ladders.Report)) error

	// Lanes names the boards of a game that has several, and LaneOf finds the one that a typed action names. Both are
	// nil in the others.
	Lanes  []string
	LaneOf func(typed string) (lane int, named bool)

	// plain and pasted are nil in a game that has nothing to mend.
	plain, pasted func(position string) string

	versions []engine.Rules // version 1 first; a released one is never changed or removed
}

// A Family is the games that are played on one kind of board.
type Family uint8

// The families.
const (
	Chess Family = iota
	Flick
	Tavreli
	Ladders
)

// All lists the games in the order of the menus.
func All() []Entry { return slices.Clone(catalogue) }

var catalogue = []Entry{
	chessGame(chess.Standard, message.Fixed("Chess"),
		message.Fixed("The classic game: checkmate the king.")),
	chess960(),
	flickChess(),
	towers(),
	ladderChess(ladders.Escape, message.Fixed("Escape"),
		message.Fixed("Ladder chess on five floors: walk your king to his gate.")),
	ladderChess(ladders.Hunt, message.Fixed("Hunt"),
		message.Fixed("Ladder chess on five floors, where lasers pass from victim to killer.")),
	ladderChess(ladders.Siege, message.Fixed("Siege"),
		message.Fixed("Ladder chess on five floors: hold the enemy's keep for three turns.")),
	ladderChess(ladders.Flag, message.Fixed("Capture the Flag"),
		message.Fixed("Ladder chess on five floors: carry off the enemy's flag.")),
	ladderChess(ladders.Classic, message.Fixed("Classic 5D"),
		message.Fixed("Five games at once, with lasers, tanks and airstrikes. Win three.")),
	chessGame(chess.Crazyhouse, message.Fixed("Crazyhouse"),
		message.Fixed("What you capture is yours, to drop back on the board.")),
	chessGame(chess.Atomic, message.Fixed("Atomic"),
		message.Fixed("Every capture explodes. Blow up the other king.")),
	chessGame(chess.KingOfTheHill, message.Fixed("King of the Hill"),
		message.Fixed("Mate, or walk your king to the centre.")),
	chessGame(chess.ThreeCheck, message.Fixed("Three-check"),
		message.Fixed("Mate, or give check three times.")),
	chessGame(chess.Antichess, message.Fixed("Antichess"),
		message.Fixed("You must capture, and you win by losing every piece.")),
	chessGame(chess.Horde, message.Fixed("Horde"),
		message.Fixed("Thirty-six pawns against an army.")),
	chessGame(chess.RacingKings, message.Fixed("Racing Kings"),
		message.Fixed("No checks. The first king to the far side wins.")),
}

// Find looks a game up by name. Case, spaces and dashes do not matter, and chess is a name for standard.
func Find(name string) (Entry, error) {
	key := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) || r == '_' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
	if key == "chess" {
		key = chess.Standard.String()
	}
	var names []string
	for _, e := range All() {
		if e.Name == key {
			return e, nil
		}
		names = append(names, e.Name)
	}
	return Entry{}, message.Errorf("there is no game called %.40q; the games are %s", name, strings.Join(names, ", "))
}

// Lookup finds one version of a game by its exact name, as a record has it.
func Lookup(name string, version engine.RulesVersion) (engine.Rules, bool) {
	for _, e := range All() {
		if e.Name == name && version >= 1 && version <= e.Version() {
			return checked{e.versions[version-1], e}, true
		}
	}
	return nil, false
}

// Plain writes a position as the rules read it, if it is an EPD line or a FEN whose pockets stand last.
func (e Entry) Plain(text string) string {
	if e.plain == nil {
		return text
	}
	return e.plain(text)
}

// Pasted is Plain, without the rights to castle that a board editor has left behind.
func (e Entry) Pasted(text string) string {
	if e.pasted == nil {
		return e.Plain(text)
	}
	return e.pasted(text)
}

// Version is the rules version under which new matches are played.
func (e Entry) Version() engine.RulesVersion { return engine.RulesVersion(len(e.versions)) }

// Rules is the newest version of the game.
func (e Entry) Rules() engine.Rules { return checked{e.versions[len(e.versions)-1], e} }

// checked puts the catalogue's option checks in front of a game's rules.
type checked struct {
	engine.Rules
	entry Entry
}

func (c checked) Start(setup engine.Setup) ([]engine.Game, error) {
	var err error
	if setup.Options, err = c.entry.Complete(setup.Options); err != nil {
		return nil, err
	}
	return c.Rules.Start(setup)
}
