package collection

import (
	"context"

	"rookery/ui/internal/cache"
	"rookery/ui/internal/imports"
)

// NewImporter is told why each game or record was refused. The importer must be closed.
func (c *Collection) NewImporter(report func(error)) *imports.Importer {
	return imports.New(c.library, &intake{collection: c}, report)
}

// An intake implements imports.Index. What it fails to index, the next question reads from the file and reports.
type intake struct {
	collection *Collection
	builder    builder
	failed     bool
}

func (in *intake) Held(ctx context.Context) (map[imports.TextKey]struct{}, error) {
	return in.collection.held(ctx)
}

func (in *intake) Add(g imports.Game, at imports.Span, text imports.TextKey) {
	in.failed = in.builder.add(g, at, text) != nil || in.failed
}

func (in *intake) Stored(file imports.File) {
	if !in.failed {
		_ = in.builder.finish(newSegment(file), in.collection.cache)
	}
	in.builder, in.failed = builder{postings: in.builder.postings[:0]}, false
}

func (c *Collection) held(ctx context.Context) (keys map[imports.TextKey]struct{}, _ error) {
	err := c.read(ctx, importsOnly, func(tx cache.Tx, now contents) {
		keys = map[imports.TextKey]struct{}{}
		for _, s := range now.segments {
			for _, key := range s.column(tx, textsKey, len(imports.TextKey{})) {
				keys[imports.TextKey(key)] = struct{}{}
			}
		}
	})
	return keys, err
}
