//go:build lab

package window

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/nav"
)

const annotatedGame = `[Event "Club night"] [White "Ann"] [Black "Bob"] [TimeControl "300+2"]
{ A short game from the club. } 1. e4 { [%clk 0:05:00] } e5 { [%clk 0:05:00] } 2. Nf3 { [%clk 0:04:58] } d6 { [%clk 0:04:50] }
( 2... Nc6 { is the main road, } 3. Bb5 ( 3. Bc4 Bc5 $10 ) 3... a6 4. Ba4 Nf6 5. O-O Be7 )
3. Bc4 { [%clk 0:04:55] } Bg4 { [%clk 0:04:41] } 4. Nc3 { [%clk 0:04:49] } g6 { [%clk 0:04:12] }
5. Nxe5! { The queen is offered. [%clk 0:03:58] [%cal Gc4f7,Gc3d5] [%csl Rd1] } Bxd1 { [%clk 0:04:10] }
6. Bxf7+ { [%clk 0:03:59] } Ke7 { [%clk 0:04:02] } 7. Nd5# { [%clk 0:04:00] } 1-0`

// TestTourOfAnalysis visits the analysis board and the puzzles, by touch with the tag mobile, and otherwise by mouse.
func TestTourOfAnalysis(t *testing.T) {
	sizes := []fyne.Size{{Width: 1280, Height: 800}, {Width: 800, Height: 600}}
	if fyne.CurrentDevice().IsMobile() {
		sizes = windowSizes[:2]
	}
	for i, theme := range []string{"Dark", "Light"} {
		t.Run(fmt.Sprintf("%s-%vx%v-%s", words.Spoken(), sizes[i].Width, sizes[i].Height, theme), func(t *testing.T) {
			h := newHand(t, sizes[i])
			h.goTo(nav.Settings)
			h.press(theme)
			h.annotates()
			for _, name := range []string{"crazyhouse", "flick", "hunt"} {
				h.analyses(name)
			}
		})
	}
}

// opensTab does nothing where the window has room for the page without a tab.
func (h *hand) opensTab(title string) {
	var hasTab bool
	fyne.DoAndWait(func() { hasTab = len(h.eyes.labelled(words.Lookup(title))) > 0 })
	if hasTab {
		h.press(title)
	}
}

func (h *hand) annotates() {
	h.goTo(nav.History)
	// A simulated phone has no clipboard. The round makes it another game in each theme.
	fyne.DoAndWait(func() {
		onScreen.importer.Import(dialogs.File{Name: "club.pgn", Open: func() (io.ReadCloser, error) {
			return io.NopCloser(strings.NewReader(fmt.Sprintf("[Round %q] %s", h.Name(), annotatedGame))), nil
		}})
	})
	h.reads("%d added", 1)
	h.press("Replay")
	h.reads("%[1]s wins by checkmate", engine.White.Name())
	h.inspects("analysis-imported")
	h.opensTab("Report")
	h.press("Review")
	h.sees("1 ??")
	h.until("had the review", func() bool { return len(h.eyes.labelled(words.Say("Stop the review"))) == 0 })
	h.inspects("analysis-report")
	h.opensTab("Notes")
	// 4… g6 is on the border of a mistake, and so is marked in some reviews.
	const blunder = 10
	var shown int
	fyne.DoAndWait(func() { shown = onScreen.match().Index() })
	for shown != blunder {
		before := shown
		h.press("Next mistake")
		h.until("was at the next mistake", func() bool {
			shown = onScreen.match().Index()
			return shown != before
		})
	}
	h.readsAny("A blunder. Better was %s.")
	h.touch("the move before", func() fyne.CanvasObject { return h.withIcon("previous") })
	h.sees("5. Nxe5! · ")
	h.opensTab("Engine")
	h.reads("Depth %d", 1)
	h.inspects("analysis-engine")
	h.press("Explorer")
	_, legend, _ := strings.Cut(words.Count(2, "", "%d games · White wins, draws, Black wins"), " · ")
	h.sees(legend)
	h.inspects("analysis-explorer")
	h.opensTab("Moves")
	h.inspects("analysis-moves")
	h.opensTab("Notes")
	h.inspects("analysis-notes")
	h.press("Edit")
	h.inspects("analysis-edit")
	h.press("Draw arrows")
	var from, to fyne.Position
	var drawn int
	fyne.DoAndWait(func() {
		m := onScreen.match()
		corner := fyne.CurrentApp().Driver().AbsolutePositionForObject(m.Frame.Board)
		from, to = between(m, "a2a4")
		from, to, drawn = from.Add(corner), to.Add(corner), len(m.Frame.Arrows.Drawn())
	})
	h.drag(from, to)
	h.until("had drawn", func() bool { return len(onScreen.match().Frame.Arrows.Drawn()) > drawn })
	h.inspects("analysis-arrows")
	h.press("Finish")
	h.opensTab("Report")
	h.touch("the puzzles", func() fyne.CanvasObject {
		long, short := words.Say("Learn from %s's mistakes", engine.Black.Name()), words.Say("Puzzles")
		if found := slices.Concat(h.eyes.labelled(long), h.eyes.labelled(short)); len(found) > 0 {
			return found[0]
		}
		return nil
	})
	h.readsAny("%s was played here. Find a better move for %s.")
	h.inspects("puzzle")
	h.press("Solution", "Done")
	h.leaveBoard()
}

func (h *hand) analyses(name string) {
	game, _ := games.Find(name)
	fyne.DoAndWait(func() { onScreen.opener.Analyse(game, engine.Setup{}) })
	h.until("had the board", func() bool { return onScreen.match() != nil && onScreen.match().Seat().Study })
	if game.Family == games.Flick {
		h.press("Done placing")
		h.until("had one army", func() bool { return onScreen.match().Index() == 1 })
		h.press("Done placing")
	}
	h.until("had the engine's arrow", func() bool { return len(onScreen.match().Frame.Arrows.Drawn()) > 0 })
	h.inspects("analysis-" + name)
	h.leaveBoard()
}
