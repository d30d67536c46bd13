package collection

import (
	"context"
	"io"
	"sync"

	"rookery/ui/internal/cache"
	"rookery/ui/internal/imports"
)

// An Importer indexes what it has stored while it reads on.
type Importer struct {
	*imports.Importer
	collection *Collection
	indexed    int // how many games had been added when indexing last began
}

// NewImporter is told why each game or record was refused. The importer must be closed.
func (c *Collection) NewImporter(report func(error)) *Importer {
	return &Importer{Importer: imports.New(c.library, c.held, report), collection: c}
}

// Import takes one file. If it is stopped, the games so far stay.
func (im *Importer) Import(ctx context.Context, name string, in io.Reader) error {
	// Each round lists the whole folder, which is too much to do for each of many small files.
	const worthARound = 500
	// With room for one, reading never runs far ahead, and so its progress is that of the whole.
	stored, told := make(chan struct{}, 1), im.Progress
	var indexer sync.WaitGroup
	indexer.Go(func() {
		for range stored {
			im.Finish(ctx)
		}
	})
	im.Progress = func() {
		if im.Added-im.indexed >= worthARound {
			im.indexed = im.Added
			stored <- struct{}{}
		}
		if told != nil {
			told()
		}
	}
	err := im.Importer.Import(ctx, name, in)
	close(stored)
	indexer.Wait()
	im.Progress = told
	return err
}

// Finish indexes what is left. Without it, the next question does.
func (im *Importer) Finish(ctx context.Context) {
	// That question also reports what fails here.
	_ = im.collection.read(ctx, importsOnly, func(cache.Tx, contents) {})
}

// held implements imports.Held.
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
