package collection

import (
	"cmp"
	"container/heap"
	"context"
	"iter"
	"slices"

	"rookery/ui/internal/cache"
)

// A Page is a part of what a search finds.
type Page struct {
	Total   int
	Entries []Entry
}

// Search gives some of what is found, the latest played first. A game with no date stands at the time of its import.
func (c *Collection) Search(ctx context.Context, q Query, skip, most int) (page Page, _ error) {
	f, err := c.filter(q)
	if err != nil {
		return page, err
	}
	err = c.read(ctx, likelyFiles, func(tx cache.Tx, now contents) {
		matches := f.matches(now.matches.sound)
		page = Page{Total: len(matches)}
		var rest merge
		for order, s := range now.segments {
			if found, some := f.games(tx, s); some {
				rest = append(rest, &cursor{found, order, 0, found.facts.when(found.number(0))})
				page.Total += found.count()
			}
		}
		heap.Init(&rest)
		for at := range min(page.Total, skip+most) {
			if len(rest) == 0 || len(matches) > 0 && matches[0].Terms.UnixMilli >= rest[0].when {
				if at >= skip {
					page.Entries = append(page.Entries, matches[0].entry(f.self))
				}
				matches = matches[1:]
				continue
			}
			if top := rest[0]; at >= skip {
				page.Entries = append(page.Entries, top.entry(tx, top.number(top.at), f.name))
			}
			rest.advance()
		}
	})
	return page, err
}

// A cursor is at the latest game of a selection that has yet to be listed.
type cursor struct {
	selection
	order, at int
	when      int64
}

// A merge is a heap with the latest game on top.
type merge []*cursor

func (m merge) Len() int      { return len(m) }
func (m merge) Swap(i, j int) { m[i], m[j] = m[j], m[i] }
func (m *merge) Push(c any)   { *m = append(*m, c.(*cursor)) }

func (m merge) Less(i, j int) bool {
	return m[i].when > m[j].when || m[i].when == m[j].when && m[i].order < m[j].order
}

func (m *merge) Pop() any {
	last := (*m)[len(*m)-1]
	*m = (*m)[:len(*m)-1]
	return last
}

func (m *merge) advance() {
	top := (*m)[0]
	top.at++
	if top.at == top.count() {
		heap.Pop(m)
		return
	}
	top.when = top.facts.when(top.number(top.at))
	heap.Fix(m, 0)
}

// Each gives all that is found as it is stored: the matches, the last begun first, and then the imports, the latest file
// first. An error is the last thing given. The index is not held while the caller works.
func (c *Collection) Each(ctx context.Context, q Query) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		f, err := c.filter(q)
		for at := (bookmark{}); err == nil && !at.done; {
			var batch []Entry
			from := at
			if err = c.read(ctx, likelyFiles, func(tx cache.Tx, now contents) {
				batch, at = f.batch(tx, now, from)
			}); err != nil {
				break
			}
			for _, e := range batch {
				if !yield(e, nil) {
					return
				}
			}
			err = ctx.Err()
		}
		if err != nil {
			yield(Entry{}, err)
		}
	}
}

// A bookmark goes by a file's name, so that it holds while files come and go.
type bookmark struct {
	after string // empty at the start
	done  bool
}

func (f *filter) batch(tx cache.Tx, now contents, from bookmark) (batch []Entry, _ bookmark) {
	const enough = 2000
	if from.after == "" {
		for _, m := range f.matches(now.matches.sound) {
			batch = append(batch, m.entry(f.self))
		}
	}
	for _, s := range now.segments {
		if from.after != "" && s.file.Name() >= from.after {
			continue
		}
		if found, some := f.games(tx, s); some {
			for _, number := range found.asInFile() {
				batch = append(batch, s.entry(tx, number, f.name))
			}
		}
		if len(batch) >= enough {
			return batch, bookmark{after: s.file.Name()}
		}
	}
	return batch, bookmark{done: true}
}

func (s selection) asInFile() []int {
	numbers := make([]int, s.count())
	for i := range numbers {
		numbers[i] = s.number(i)
	}
	slices.SortFunc(numbers, func(a, b int) int { return cmp.Compare(s.facts.of(a).place, s.facts.of(b).place) })
	return numbers
}
