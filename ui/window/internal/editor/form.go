package editor

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/sketch"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
)

// A form has all of a position but its pieces, what the rules say of it, and the ways on.
type form struct {
	*desk
	screen  *Screen
	content fyne.CanvasObject
	fen     *look.Input
	verdict *look.Text
	ways    *cards.List
	facts   *cards.List
	// writing is set while the field is filled from the board, and typing while the board is from the field.
	writing, typing bool
}

func newForm(d *desk, s *Screen) *form {
	f := &form{
		desk: d, screen: s, fen: look.NewInput(words.Say("A FEN")), verdict: look.Small(""),
		ways: cards.NewList(look.Gap), facts: cards.NewList(look.Margin),
	}
	f.fen.OnChanged = f.typed
	clipboard := cards.Buttons(
		notice.Plain(words.Say("Copy"), func() { dialogs.Copy(f.fen.Text) }),
		notice.Plain(words.Say("Paste"), func() { f.fen.SetText(lockstep.PlainText(dialogs.Pasted(), 8_000)) }))
	f.content = look.Column(look.Margin,
		look.Card(f.verdict, f.ways.Container), look.Card(f.facts.Container),
		look.Card(look.Labelled(words.Say("FEN"), f.fen, look.Flow(clipboard...))))
	return f
}

func (f *form) typed(text string) {
	if f.writing {
		return
	}
	next, err := sketch.Parse(f.game, text)
	if err != nil {
		f.judge(notice.Sentence(err), true)
		f.ways.Show([]cards.Item{f.onwards("", false, false)})
		f.screen.Nav.LayOut()
		return
	}
	f.typing = true
	f.set(next)
	f.typing = false
}

func (f *form) judge(text string, wrong bool) {
	f.verdict.Colour = look.Muted
	if wrong {
		f.verdict.Colour = theme.ColorNameError
	}
	f.verdict.Set(text)
}

func (f *form) show() {
	position, outcome, err := f.now.Position(f.game)
	if !f.typing {
		f.writing = true
		f.fen.SetText(position)
		f.writing = false
	}
	switch {
	case err != nil:
		f.judge(notice.Sentence(err), true)
	case outcome.Over():
		f.judge(words.Say("%s.", describe.Outcome(outcome)), false)
	default:
		f.judge(describe.List(words.Lookup(f.game.Title), words.Say("%s to move", describe.Side(f.now.Turn))), false)
	}
	f.ways.Show([]cards.Item{f.onwards(position, err == nil, err == nil && !outcome.Over())})
	f.facts.Show(f.factItems())
}

func (f *form) onwards(position string, legal, playable bool) cards.Item {
	play := func(label string, opponent home.Opponent) notice.Action {
		return notice.Plain(label, func() { f.screen.Play(f.game, position, opponent) }).OnlyIf(playable)
	}
	item := cards.FlowItem(
		notice.Primary(words.Say("Analyse"), func() { f.screen.Analyse(f.game, engine.Setup{Position: position}) }).OnlyIf(legal),
		play(words.Say("Play the computer"), home.VersusComputer), play(words.Say("Play a friend"), home.ByInvite))
	item.Key += position
	return item
}

func (f *form) factItems() []cards.Item {
	items := []cards.Item{f.buttons(), choice(words.Say("To move"), []engine.Side{engine.White, engine.Black},
		describe.Side, f.now.Turn, func(side engine.Side) { f.set(f.now.WithTurn(side)) })}
	if f.hasTowers() {
		items = append(items, choice(words.Say("On an occupied square"), []bool{false, true}, func(onTop bool) string {
			return map[bool]string{false: words.Say("Replace"), true: words.Say("Stack")}[onTop]
		}, f.stacking, func(onTop bool) { f.stacking = onTop }))
	}
	if sketch.Start(f.game).Castling != "" {
		items = append(items, f.castling())
	}
	if squares := f.now.Passings(f.game); len(squares) > 0 {
		items = append(items, choice(words.Say("En passant"), append([]string{""}, squares...), func(square string) string {
			return cmp.Or(square, words.Say("None"))
		}, f.now.Passing, func(square string) { f.change(func(s *sketch.Sketch) { s.Passing = square }) }))
	}
	if f.now.HasPockets {
		items = append(items, f.pockets())
	}
	for side := 0; side < 2 && f.now.Checks != ""; side++ {
		items = append(items, f.checks(engine.Side(side)))
	}
	return items
}

func (f *form) change(edit func(*sketch.Sketch)) {
	next := f.now
	edit(&next)
	f.set(next)
}

func choice[T comparable](label string, values []T, name func(T) string, current T, chosen func(T)) cards.Item {
	return cards.NewItem(fmt.Sprint(label, values, current), func() fyne.CanvasObject {
		return look.Choices(label, values, name, current, chosen)
	})
}

// castling offers only the rights that the pieces allow.
func (f *form) castling() cards.Item {
	possible := strings.Map(func(right rune) rune {
		if f.now.MayCastle(f.game, right) {
			return right
		}
		return -1
	}, sketch.Rights)
	return cards.NewItem("castling/"+possible+" "+f.now.Castling, func() fyne.CanvasObject {
		var checks []fyne.CanvasObject
		for _, right := range possible {
			i := strings.IndexRune(sketch.Rights, right)
			label := words.Say("%s %s", describe.Side(engine.Side(i/2)), [...]string{"O-O", "O-O-O"}[i%2])
			check := look.NewCheck(label, func(granted bool) { f.set(f.now.WithRight(right, granted)) })
			check.Checked = strings.ContainsRune(f.now.Castling, right)
			checks = append(checks, check)
		}
		if checks == nil {
			return look.Small(words.Say("Neither side can castle."))
		}
		return look.Labelled(words.Say("May castle"), look.Grid(castlingWidth, 0, checks...))
	})
}

const castlingWidth = 140

func (f *form) pockets() cards.Item {
	tool, held := f.tool, f.now.Pockets
	add := notice.Plain(words.Say("Add the chosen piece"), func() { f.change(func(s *sketch.Sketch) { s.Pockets += tool }) })
	empty := notice.Plain(words.Say("Empty them"), func() { f.change(func(s *sketch.Sketch) { s.Pockets = "" }) })
	return cards.NewItem("pockets/"+held+" "+tool, func() fyne.CanvasObject {
		return look.Labelled(words.Say("Pockets: %s", cmp.Or(held, words.Say("empty"))),
			cards.Flow(add.OnlyIf(strings.ContainsAny(tool, "PNBRQpnbrq")), empty.OnlyIf(held != "")))
	})
}

func (f *form) checks(side engine.Side) cards.Item {
	left, _ := strconv.Atoi(strings.Split(f.now.Checks, "+")[side]) // the sketch has read it
	return choice(words.Say("Checks that %s still needs", describe.Side(side)), []int{1, 2, 3}, strconv.Itoa, left, func(n int) {
		f.change(func(s *sketch.Sketch) {
			both := strings.Split(s.Checks, "+")
			both[side] = strconv.Itoa(n)
			s.Checks = strings.Join(both, "+")
		})
	})
}
