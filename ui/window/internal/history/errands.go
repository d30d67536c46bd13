package history

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"rookery/ui/internal/describe"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/thread"
)

// Errands are the long jobs of History. They go on when its page is left, and their news waits for it.
type Errands struct {
	Thread *thread.Thread
	Report func(error)

	running []*errand
	news    *notice.Notice
	changed func(ended bool) // is the latest page's, or nil
}

// An errand is one job, with the card that shows its progress.
type errand struct {
	card   fyne.CanvasObject
	detail string
	line   *look.Text
	bar    *fyne.Container
	done   float32
	source atomic.Pointer[func() float64] // nil until the job has something to tell
}

// newErrand draws a bar of its own, as the figure on Fyne's has too little contrast.
func newErrand(title, detail string, cancel func()) *errand {
	e := &errand{detail: detail, line: look.Small(describe.List("0%", detail)).Lines(1)}
	whole, part := look.NewPatch(theme.ColorNameButton, look.Tight), look.NewPatch(theme.ColorNamePrimary, look.Tight)
	e.bar = look.Custom(func() fyne.Size { return fyne.NewSize(0, look.Gap) }, func(size fyne.Size) {
		whole.Resize(size)
		part.Resize(fyne.NewSize(e.done*size.Width, size.Height))
	}, whole, part)
	e.card = look.Card(look.Row(look.Column(0, look.Strong(title), e.line), look.NewButton(words.Say("Cancel"), cancel)), e.bar)
	return e
}

func (e *errand) show() {
	if source := e.source.Load(); source != nil {
		e.done = float32((*source)())
		e.line.Set(describe.List(fmt.Sprintf("%.0f%%", 100*e.done), e.detail))
		e.bar.Refresh()
	}
}

// follow has the bar ask a function from now on.
func (e *errand) follow(done func() float64) { e.source.Store(&done) }

// tell implements collection.Progress.
func (e *errand) tell(done float64) { e.follow(func() float64 { return done }) }

// start runs a job in the background. What it gives runs on the widgets' thread, even after an error.
func (es *Errands) start(title, detail string, job func(context.Context, *errand) (then func(), _ error)) {
	ctx, cancel := context.WithCancel(es.Thread.Context())
	e := newErrand(title, detail, cancel)
	es.running, es.news = append(es.running, e), nil
	es.tell(false)
	es.watch(ctx, e)
	es.Thread.Background(func() func() {
		then, err := job(ctx, e)
		cancel()
		return func() {
			es.running = slices.DeleteFunc(es.running, func(other *errand) bool { return other == e })
			if !errors.Is(err, context.Canceled) {
				es.Report(err)
			}
			if then != nil {
				then()
			}
			es.tell(true)
		}
	})
}

func (es *Errands) watch(ctx context.Context, e *errand) {
	es.Thread.After(thread.Calmly, func() {
		if ctx.Err() != nil {
			return
		}
		e.show()
		es.watch(ctx, e)
	})
}

func (es *Errands) tell(ended bool) {
	if es.changed != nil {
		es.changed(ended)
	}
}

// dismiss takes the news away.
func (es *Errands) dismiss() {
	es.news = nil
	es.tell(false)
}

func (es *Errands) cards() (shown []fyne.CanvasObject) {
	for _, e := range es.running {
		shown = append(shown, e.card)
	}
	if es.news != nil {
		n := *es.news
		n.Actions = append(slices.Clip(n.Actions),
			notice.Action{Label: words.Say("Close"), Icon: "close", Weight: notice.Quiet, Do: es.dismiss})
		shown = append(shown, cards.Notice(n))
	}
	return shown
}
