package imports

import (
	"maps"
	"os"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/ui/internal/library"
)

// Move takes some games out of the file, and gives another library those that it lacks. Their text stays as it is, and so
// do their ids. The caller holds the Lock.
func (f File) Move(wanted map[lockstep.MatchID]Span, to *library.Library, held map[TextKey]struct{}) error {
	text, err := os.ReadFile(f.Path)
	if err != nil {
		return err
	}
	spans := Spans(text)
	leaving, err := f.locate(text, spans, wanted)
	if err != nil {
		return err
	}
	var kept, moved []byte
	for _, span := range spans {
		key, leaves := leaving[span]
		if _, there := held[key]; !leaves {
			kept = append(kept, span.of(text)...)
		} else if !there {
			moved, held[key] = append(moved, span.of(text)...), struct{}{}
		}
	}
	// Store first: a crash may leave a game in both places, but never in neither.
	if moved != nil {
		if _, err := store(to, f.Arrival(), moved); err != nil {
			return err
		}
	}
	if kept == nil {
		return os.Remove(f.Path)
	}
	return archive.WriteFile(f.Path, kept)
}

// locate finds where the games truly are. It tries first where they are thought to be.
func (f File) locate(text []byte, spans []Span, wanted map[lockstep.MatchID]Span) (map[Span]TextKey, error) {
	found, missing, likely := map[Span]TextKey{}, maps.Clone(wanted), map[Span]bool{}
	for _, span := range wanted {
		likely[span] = true
	}
	for _, first := range []bool{true, false} {
		for _, span := range spans {
			if len(missing) == 0 || likely[span] != first {
				continue
			}
			g := f.onlyGame(span.of(text))
			if _, is := missing[g.ID]; is {
				found[span] = KeyOf(g.Append(nil))
				delete(missing, g.ID)
			}
		}
	}
	for id := range missing {
		return nil, message.Errorf("the game %s cannot be cut out of %s, which has been changed", id.Short(), f.Path)
	}
	return found, nil
}
