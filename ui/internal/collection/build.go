package collection

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep/canon"
	"rookery/ui/internal/cache"
	"rookery/ui/internal/imports"
	"rookery/ui/internal/openings"
	"rookery/ui/internal/wait"
)

// A dictionary numbers values from 1, in the order in which they come. The zero value has the number 0.
type dictionary[T comparable] struct {
	numbers map[T]int
	values  []T
}

func (d *dictionary[T]) number(value T) int {
	var none T
	number, known := d.numbers[value]
	if known || value == none {
		return number
	}
	if d.numbers == nil {
		d.numbers = map[T]int{}
	}
	d.values = append(d.values, value)
	d.numbers[value] = len(d.values)
	return len(d.values)
}

// A draft is a game that has yet to get its number.
type draft struct {
	fact
	id    [32]byte
	text  imports.TextKey
	names string
	row   []byte
}

// A builder gathers a segment.
type builder struct {
	drafts   []draft
	postings []posting
	games    []games.Entry
	actions  dictionary[engine.Action]
	openings dictionary[openings.Opening]
}

// build indexes a file that no import has.
func (s *segment) build(ctx context.Context, c *cache.Cache) error {
	text, err := os.ReadFile(s.file.Path)
	if err != nil {
		return err
	}
	var b builder
	var clean []byte
	spans, ended := imports.Spans(text), wait.Ended(ctx)
	for g, err := range s.file.GamesIn(bytes.NewReader(text)) {
		if ended() {
			return ctx.Err()
		}
		var span imports.Span
		if len(spans) > 0 {
			span, spans = spans[0], spans[1:]
		}
		if err != nil {
			s.Faulty = true
			continue
		}
		clean = g.Append(clean[:0])
		if err := b.add(g, span, imports.KeyOf(clean)); err != nil {
			return fmt.Errorf("%s: %w", s.file.Path, err)
		}
	}
	return b.finish(s, c)
}

// finish completes a segment's head, and stores it with all that has been added.
func (b *builder) finish(s *segment, c *cache.Cache) error {
	b.renumber(s.file.Arrival().UnixMilli())
	chunks := chunksOf(b.postings)
	s.Count, s.Chunks = len(b.drafts), len(chunks)
	for _, game := range b.games {
		s.Games = append(s.Games, game.Name)
	}
	return c.Update(func(tx cache.Tx) {
		tx.Drop(s.bucket) // another program may have been quicker
		b.store(func(key string, value []byte) { tx.Put(s.bucket, key, value) }, s.head, chunks)
	})
}

func (b *builder) gameNumber(name string) int {
	if number := slices.IndexFunc(b.games, func(e games.Entry) bool { return e.Name == name }); number >= 0 {
		return number
	}
	game, _ := games.Find(name) // PGN is read only for games of the catalogue
	b.games = append(b.games, game)
	return len(b.games) - 1
}

func (b *builder) add(g imports.Game, span imports.Span, text imports.TextKey) error {
	heading, actions := g.Heading(), g.Actions()
	game := b.gameNumber(heading.Rules)
	start, err := g.Recount()
	if err != nil {
		return err
	}
	keys, err := b.games[game].Keys(start, actions)
	if err != nil {
		return err
	}
	opening := openings.NameByKeys(b.games[game], keys)
	f := fact{
		place: uint32(len(b.drafts)), opening: uint16(b.openings.number(opening)),
		game: uint8(game), score: scoreOf(heading.Outcome()),
	}
	if days, err := ParseDays(heading.Date); err == nil {
		f.when, f.dated = days.First.UnixMilli(), true
	}
	salt, actions := saltOf(heading.Rules), append(actions, "")
	for i, key := range keys {
		play := uint32(b.actions.number(actions[i]))*scores + uint32(f.score)
		b.postings = append(b.postings, posting{placeOf(salt, key), play, f.place})
	}
	r := row{ID: g.ID, Heading: heading, Opening: opening, Span: span, Text: text}
	names := fold(heading.Players[engine.White]) + "\t" + fold(heading.Players[engine.Black]) + "\n"
	b.drafts = append(b.drafts, draft{f, g.ID, r.Text, names, canon.Encode(r)})
	return nil
}

// renumber puts the latest game first, and those of one day in the file's order.
func (b *builder) renumber(arrival int64) {
	for i := range b.drafts {
		if !b.drafts[i].dated {
			b.drafts[i].when = arrival
		}
	}
	slices.SortFunc(b.drafts, func(x, y draft) int { return cmp.Or(cmp.Compare(y.when, x.when), cmp.Compare(x.place, y.place)) })
	numbers := make([]uint32, len(b.drafts))
	for number, d := range b.drafts {
		numbers[d.place] = uint32(number)
	}
	for i := range b.postings {
		b.postings[i].game = numbers[b.postings[i].game]
	}
}

func (b *builder) store(put func(key string, value []byte), h head, chunks [][]byte) {
	for i, action := range b.actions.values {
		put(numbered(actionKey, i+1), []byte(action))
	}
	for i, chunk := range chunks {
		put(numbered(chunkKey, i), chunk)
	}
	var facts, ids, names, named, texts []byte
	for number, d := range b.drafts {
		put(numbered(rowKey, number), d.row)
		facts, ids = d.appendTo(facts), append(ids, d.id[:]...)
		names, texts = append(names, d.names...), append(texts, d.text[:]...)
	}
	for _, opening := range b.openings.values {
		named = fmt.Appendf(named, "%s\t%s\n", fold(opening.ECO), fold(opening.Name))
	}
	put(factsKey, facts)
	put(headKey, canon.Encode(h))
	put(idsKey, ids)
	put(namesKey, names)
	put(openingsKey, named)
	put(textsKey, texts)
}
