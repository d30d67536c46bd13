package history

import (
	"cmp"
	"context"
	"slices"

	"rookery/lockstep"
	"rookery/ui/internal/collection"
	"rookery/ui/internal/person"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
)

// found is what a search has given, and what can be done with all of it or with one game.
type found struct {
	screen  *Screen
	in      *collection.Collection // nil if the search makes no sense
	query   collection.Query
	total   int
	deleted bool
}

// A choice gives the entries that an errand is about, in the background.
type choice func(context.Context) ([]collection.Entry, error)

func only(entries ...collection.Entry) choice {
	return func(context.Context) ([]collection.Entry, error) { return entries, nil }
}

func (f found) all(ctx context.Context) (entries []collection.Entry, _ error) {
	for e, err := range f.in.Each(ctx, f.query) {
		if err != nil {
			return nil, err
		}
		entries = append(entries, e)
	}
	return entries, nil
}

func danger(label string, do func()) notice.Action {
	return notice.Action{Label: label, Do: do, Weight: notice.Danger}
}

func (f found) menu() {
	title := words.Count(f.total, "%d game", "%d games")
	export := notice.Plain(words.Say("Save as PGN"), func() { f.export("games.pgn", f.all) })
	if f.deleted {
		f.screen.Dialogs.Menu(title, "", export,
			notice.Plain(words.Say("Restore them"), func() { f.restore(f.all) }), danger(words.Say("Remove for good"), f.purge))
		return
	}
	f.screen.Dialogs.Menu(title,
		words.Say("Imported games and those played on this device can be deleted. They then wait under Deleted, among the filters."),
		export, danger(words.Say("Delete them"), func() { f.delete(f.all) }))
}

func (f found) menuOf(e collection.Entry) {
	s := f.screen
	var players []person.Known
	if m := e.Match; m != nil && !m.Local() {
		players = []person.Known{person.Of(m.Players[0]), person.Of(m.Players[1])}
	}
	names := s.People.Among(players...)
	var actions []notice.Action
	for _, player := range players {
		actions = append(actions, notice.Plain(names.Name(player), func() { s.Player(player) }))
	}
	if e.FitsPGN() {
		actions = append(actions, notice.Plain(words.Say("Save as PGN"), func() { f.export(e.ID.Short()+".pgn", only(e)) }))
	}
	switch {
	case f.deleted:
		actions = append(actions, notice.Primary(words.Say("Restore"), func() { f.restore(only(e)) }))
	case e.Deletable():
		actions = append(actions, danger(words.Say("Delete"), func() { f.delete(only(e)) }))
	}
	s.Dialogs.Menu(words.Say("This game"), e.Title(names), actions...)
}

func (f found) export(name string, choose choice) {
	errands := f.screen.Importer.Errands
	errands.start(words.Say("Exporting…"), name, func(ctx context.Context, e *errand) (func(), error) {
		entries, err := choose(ctx)
		if err != nil {
			return nil, err
		}
		chosen := len(entries)
		entries = slices.DeleteFunc(entries, func(entry collection.Entry) bool { return !entry.FitsPGN() })
		var file []byte
		for i, entry := range entries {
			e.tell(float64(i) / float64(len(entries)))
			text, err := f.in.PGN(entry)
			if err := cmp.Or(ctx.Err(), err); err != nil {
				return nil, err
			}
			file = append(file, text...)
		}
		return func() {
			if leftOut := chosen - len(entries); leftOut > 0 {
				errands.news = &notice.Notice{
					Title:  words.Count(leftOut, "%d game is left out", "%d games are left out"),
					Detail: words.Say("PGN holds only chess, its variants and Tavreli."),
				}
			}
			if file != nil {
				f.screen.Dialogs.SaveAs(name, file)
			}
		}, nil
	})
}

func (f found) delete(choose choice) {
	stored, errands := f.screen.Collection, f.screen.Importer.Errands
	errands.start(words.Say("Deleting…"), words.Say("They can be restored"),
		func(ctx context.Context, e *errand) (func(), error) {
			entries, err := choose(ctx)
			if err != nil {
				return nil, err
			}
			chosen := len(entries)
			entries = slices.DeleteFunc(entries, func(entry collection.Entry) bool { return !entry.Deletable() })
			undo := []notice.Action{notice.Plain(words.Say("Undo"), func() { f.restore(among(stored.Deleted(), entries)) })}
			if err := stored.Delete(ctx, entries, e.tell); err != nil {
				return func() {
					errands.news = &notice.Notice{Title: words.Say("Deleting has stopped part way"), Actions: undo}
				}, err
			}
			return func() {
				news := &notice.Notice{Title: words.Count(len(entries), "%d game deleted", "%d games deleted")}
				if len(entries) < chosen {
					news.Detail = words.Say("Matches played over the network are kept.")
				}
				if len(entries) > 0 {
					news.Actions = undo
				}
				errands.news = news
			}, nil
		})
}

// among finds the same games where they have been moved to.
func among(in *collection.Collection, entries []collection.Entry) choice {
	wanted := map[lockstep.MatchID]bool{}
	for _, e := range entries {
		wanted[e.ID] = true
	}
	return func(ctx context.Context) ([]collection.Entry, error) {
		all, err := found{in: in}.all(ctx)
		return slices.DeleteFunc(all, func(e collection.Entry) bool { return !wanted[e.ID] }), err
	}
}

func (f found) restore(choose choice) {
	errands := f.screen.Importer.Errands
	errands.start(words.Say("Restoring…"), words.Say("Deleted games"), func(ctx context.Context, e *errand) (func(), error) {
		entries, err := choose(ctx)
		if err == nil {
			err = f.screen.Collection.Restore(ctx, entries, e.tell)
		}
		if err != nil {
			return nil, err
		}
		return func() {
			errands.news = &notice.Notice{Title: words.Count(len(entries), "%d game restored", "%d games restored")}
		}, nil
	})
}

func (f found) purge() {
	s := f.screen
	s.Dialogs.Ask(words.Say("Remove for good?"),
		look.Body(words.Say("Every deleted game is removed with its analysis, whatever the filters show. This cannot be undone.")),
		notice.Plain(words.Say("Cancel"), func() {}), danger(words.Say("Remove"), func() {
			s.Importer.Errands.start(words.Say("Removing…"), words.Say("Deleted games"),
				func(ctx context.Context, _ *errand) (func(), error) { return nil, s.Collection.Purge(ctx) })
		}))
}
