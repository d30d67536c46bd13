package collection

import (
	"rookery/engine/games"
	"rookery/ui/internal/export"
	"rookery/ui/internal/imports"
)

// FitsPGN is false of a game that PGN cannot hold, and of a match that never started.
func (e Entry) FitsPGN() bool {
	if e.Match == nil {
		return true
	}
	game, _ := games.Find(e.Match.Terms.Conditions.Game) // it has been replayed
	return e.started && (game.Family == games.Chess || game.Family == games.Tavreli)
}

// PGN writes one of the collection's entries. It ends with an empty line, so several make one file.
func (c *Collection) PGN(e Entry) ([]byte, error) {
	if e.Match != nil {
		record, _, err := c.library.Record(e.ID)
		if err != nil {
			return nil, err
		}
		text, err := export.MatchPGN(record.View(), e.Match.Local())
		return []byte(text), err
	}
	if text := e.file.Text(e.span); imports.KeyOf(text) == e.text {
		return text, nil
	}
	g, err := e.Game()
	if err != nil {
		return nil, err
	}
	return g.Append(nil), nil
}
