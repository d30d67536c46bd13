//go:build lab

package window

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/flick"
	"rookery/engine/games"
	"rookery/engine/ladders"
	"rookery/engine/tavreli"
	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/art"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/editor"
	"rookery/ui/window/internal/flickboard"
	"rookery/ui/window/internal/ladderboard"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/match/field"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/notice"
)

// TestTour visits every screen and plays every game: by touch with the tag mobile, and otherwise by mouse.
func TestTour(t *testing.T) {
	if !strings.HasPrefix(*systemLocale, string(words.Spoken())) {
		t.Fatalf("in %s it speaks %s", *systemLocale, words.Spoken())
	}
	sizes := map[string]fyne.Size{"Dark": {Width: 1100, Height: 740}, "Light": {Width: 1100, Height: 740}}
	if fyne.CurrentDevice().IsMobile() {
		sizes = map[string]fyne.Size{"Dark": windowSizes[0], "Light": windowSizes[1]}
		if storage := fyne.CurrentApp().Storage().RootURI().Path(); !strings.HasPrefix(onScreen.home.Dir, storage) {
			t.Errorf("the home %s is not in %s", onScreen.home.Dir, storage)
		}
	}
	for _, theme := range []string{"Dark", "Light"} {
		name := fmt.Sprintf("%s-%vx%v-%s", words.Spoken(), sizes[theme].Width, sizes[theme].Height, theme)
		passed := t.Run(name, func(t *testing.T) {
			h := newHand(t, sizes[theme])
			h.goTo(nav.Settings)
			h.inspects("settings")
			h.press(theme, "Back up")
			h.inspects("backup")
			h.press("Close")
			h.inspects("settings-end")
			h.studies()
			for _, entry := range games.All() {
				h.plays(entry)
			}
			h.setsUp()
			h.meets()
			h.corresponds()
			h.organises()
		})
		if !passed {
			break
		}
	}
}

func (h *hand) choose(game string) {
	fyne.DoAndWait(func() {
		onScreen.choice.Choice = home.Choice{
			Game: game, Opponent: home.OnThisDevice, LocalTime: "none", Colour: "white", Level: 1, Time: "3+2",
		}
	})
}

func (h *hand) leaveBoard() {
	h.Helper()
	h.touch("the way back", func() fyne.CanvasObject { return onScreen.match().Frame.Back })
	h.until("left the board", func() bool { return onScreen.match() == nil })
}

// act waits for the turn, makes a move between two places on the board, and wants it played.
func (h *hand) act(dragging bool, move func(*match.Screen) (from, to fyne.Position)) {
	h.Helper()
	var from, to fyne.Position
	var plies int
	h.until("could move", func() bool {
		return onScreen.match() != nil && onScreen.mover() != engine.Nobody && !field.InSuspense(onScreen.match().Field)
	})
	h.find("the board", func() fyne.CanvasObject { return onScreen.match().Frame.Board })
	fyne.DoAndWait(func() {
		corner := fyne.CurrentApp().Driver().AbsolutePositionForObject(onScreen.match().Frame.Board)
		from, to = move(onScreen.match())
		from, to, plies = from.Add(corner), to.Add(corner), len(onScreen.match().Line)
	})
	if dragging {
		h.drag(from, to)
	} else {
		h.tap(from)
		h.tap(to)
	}
	var moved bool
	h.until("had moved, or was asked", func() bool {
		moved = len(onScreen.match().Line) > plies
		return moved || !dragging && len(h.eyes.labelled(words.Say("Stack"))) > 0
	})
	if !moved {
		h.press("Stack")
		h.until("had stacked", func() bool { return len(onScreen.match().Line) > plies })
	}
}

func between(m *match.Screen, move string) (from, to fyne.Position) {
	board := m.Frame.Board.(interface {
		Centre(chess.Square) fyne.Position
	})
	square := func(name string) chess.Square { return chess.SquareAt(int(name[0]-'a'), int(name[1]-'1')) }
	return board.Centre(square(move)), board.Centre(square(move[len(move)-2:]))
}

func (h *hand) moves(moves string) {
	h.Helper()
	for i, move := range strings.Fields(moves) {
		h.act(i%2 == 1, func(m *match.Screen) (_, _ fyne.Position) { return between(m, move) })
	}
}

func anyMove(m *match.Screen) (from, to fyne.Position) {
	switch f := m.Field.(type) {
	case *flickboard.Field:
		g := gameOf(m.Shown)
		army := slices.DeleteFunc(slices.Collect(g.Army(m.MoverIn(m.Lane))),
			func(p flick.Piece) bool { return !g.MayFire(p.ID) })
		from = f.Locate(slices.MinFunc(army, func(p, q flick.Piece) int { return int(p.At.Length() - q.At.Length()) }).At)
		return from, from.AddXY(50, 0)
	case *ladderboard.Field:
		plays := floorsOf(m.Shown).Plays()
		play := plays[slices.IndexFunc(plays, func(a ladders.Play) bool {
			return a.Exit == ladders.NoSquare && a.From.Floor() == f.Floor() && a.Kind == ladders.Move
		})]
		return between(m, play.From.Flat().String()+play.To.Flat().String())
	}
	return between(m, string(m.Shown.Step.Next.Legal(m.MoverIn(m.Lane))[0]))
}

func (h *hand) plays(entry games.Entry) {
	h.choose(entry.Name)
	if len(entry.Options) > 0 && entry.Options[0].Default == "random" {
		// The same start in every run.
		fyne.DoAndWait(func() { onScreen.choice.Options = engine.Options{entry.Options[0].Name: "7"} })
	}
	h.press("Play now")
	if entry.Name == "flick" {
		for range engine.Nobody {
			h.press("Ready")
			h.inspects("flick-setup")
			h.press("Done placing")
		}
	}
	h.act(entry.Name == "flick", anyMove)
	h.act(true, anyMove)
	h.inspects(entry.Name)
	if entry.Family == games.Ladders {
		var place fyne.Position
		fyne.DoAndWait(func() {
			rack := h.eyes.floors().Rack
			corner, size := rack.Place(ladders.Ground + 1)
			place = fyne.CurrentApp().Driver().AbsolutePositionForObject(rack).Add(corner).AddXY(size.Width/2, size.Height/2)
		})
		h.tap(place)
		h.until("showed the floor above", func() bool { return h.eyes.floors().Floor() == ladders.Ground+1 })
		if h.finger {
			h.press("…")
		}
	}
	h.resigns()
	h.leaveBoard()
}

func (h *hand) resigns() {
	h.Helper()
	h.press("Resign", "Resign?")
	h.until("saw the result", func() bool {
		return strings.Contains(h.eyes.words(), describe.Outcome(onScreen.match().View.Result.Outcome)) &&
			onScreen.match().View.Result.Outcome.Reason == lockstep.Resignation
	})
}

func (h *hand) studies() {
	h.choose("standard")
	h.goTo(nav.Play)
	h.inspects("play")
	h.press("Chess")
	h.inspects("game")
	h.press("Learn")
	h.inspects("learn")
	h.press("1. " + words.Say("Checkmate"))
	h.inspects("lesson")
	h.moves("a2a7 b1b8")
	h.reads("Well done")
	h.leaveBoard()
	h.goTo(nav.Play)
	h.press("Classic 5D", "Learn")
	h.offers("Try it")
	h.goTo(nav.Play)
	h.starts("This device")
	h.moves("e2e4 e7e5 d1h5 b8c6 f1c4 g8f6 h5f7")
	h.inspects("mate")
	h.looksThingsUp()
	h.leaveBoard()
	h.goTo(nav.History)
	h.inspects("history")
	h.press("Replay", "Review")
	h.sees(words.Say("%s: %s", engine.Black.Name(), words.Count(1, "%d blunder", "%d blunders")))
	h.press("Next mistake")
	h.reads("%s can win in %d", engine.White.Name(), 1)
	h.inspects("review")
	h.leaveBoard()
	h.keepsALibrary()
	h.goTo(nav.Play)
}

// keepsALibrary leaves the history as it has found it.
func (h *hand) keepsALibrary() {
	open := func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(clubGames)), nil }
	fyne.DoAndWait(func() {
		onScreen.importer.Import(dialogs.File{Name: "club.pgn", Open: open})
	})
	h.reads("Import: %s", words.Say("%d added", 4))
	h.inspects("library")
	h.press("Close")
	if h.finger {
		h.press("Filters")
	}
	h.press("Imported")
	h.sees(words.Count(4, "%d game", "%d games"))
	h.inspects("library-filters")
	h.press("Export or delete")
	h.inspects("library-menu")
	h.press("Delete them")
	h.sees(words.Count(4, "%d game deleted", "%d games deleted"))
	h.inspects("library-deleted")
	h.press("Close", "Clear")
}

// looksThingsUp changes the board and the pieces in each theme, so that the pictures show both sets.
func (h *hand) looksThingsUp() {
	for _, page := range []string{"Rules", "Settings"} {
		if h.finger {
			h.touch("the sheet", func() fyne.CanvasObject { return h.withIcon("moves") })
		}
		h.press(page)
		if page == "Settings" {
			styles := map[bool][]string{false: {"Walnut", "Modern"}, true: {"Moss", "Classic"}}
			h.press(styles[strings.HasSuffix(h.Name(), "Light")]...)
		}
		h.inspects("drawer-" + page)
		h.press("Close")
	}
}

// guest starts the terminal program, as a computer player in the window's lobby. It gives the file of its events.
func (h *hand) guest(args ...string) (events string) {
	h.Helper()
	events, _ = h.passingGuest(args...)
	return events
}

// passingGuest also gives the way to end its program. One who has a name is a person, and never moves.
func (h *hand) passingGuest(args ...string) (events string, leave func()) {
	h.Helper()
	var address string
	fyne.DoAndWait(func() { address = onScreen.network().Node.Addrs()[0] })
	guest := exec.CommandContext(h.Context(), "../../bin/rookery-cli",
		append(args, "--json", "--home", h.TempDir(), "--network", "manual", "--listen", "/ip4/127.0.0.1/tcp/0", "--peer",
			address)...)
	if !slices.Contains(args, "--name") {
		guest.Args = append(guest.Args, "--name", "Guest", "--player", "bot:1")
	} else if _, err := guest.StdinPipe(); err != nil {
		h.Fatal(err)
	}
	out, err := os.Create(filepath.Join(h.TempDir(), "events"))
	if err != nil {
		h.Fatal(err)
	}
	defer out.Close()
	guest.Stdout = out
	if err := guest.Start(); err != nil {
		h.Fatal(err)
	}
	h.Cleanup(func() { _ = guest.Wait() })
	return out.Name(), func() { _ = guest.Process.Kill() }
}

// setsUp drags a piece onto another and one off the board, and places a third.
func (h *hand) setsUp() {
	h.choose("tavreli")
	h.goTo(nav.Play)
	h.press("Tavreli", "Set up", "Stack")
	surface := func() *editor.Surface { return all[*editor.Surface](h.eyes)[0] }
	centre := func(file, rank int) (at fyne.Position) {
		h.find("the board", func() fyne.CanvasObject { return surface() })
		fyne.DoAndWait(func() {
			corner := fyne.CurrentApp().Driver().AbsolutePositionForObject(surface())
			at = corner.Add(surface().Board.Centre(chess.SquareAt(file, rank)))
		})
		return at
	}
	h.press(words.Say("%[1]s %[2]s", engine.Black.Name(), tavreli.Helgi.Name()))
	h.touch("the board", func() fyne.CanvasObject { return surface() })
	h.sees(strings.SplitN(words.Say("it has more than %d pieces", 32), " ", 2)[1])
	h.press("Undo", "Move")
	h.touch("the board", func() fyne.CanvasObject { return surface() })
	h.drag(centre(1, 0), centre(2, 1))
	// Fyne gives a touch to whatever is under its first step, so that has to stay on the board.
	h.drag(centre(4, 0).AddXY(0, -15), centre(4, 0).AddXY(0, 35))
	h.reads("%s needs one magus, not %d", engine.White.Name(), 0)
	h.inspects("editor")
	h.press("Undo")
	h.reads("%s to move", engine.White.Name())
	h.until("had built a tower", func() bool {
		return strings.Contains(all[*look.Input](h.eyes)[0].Text, "PP(NP)PPPPP")
	})
	h.goTo(nav.Play)
}

// corresponds begins a slow game with somebody who then leaves.
func (h *hand) corresponds() {
	_, leave := h.passingGuest("host", "flick", "--color", "black", "--time", "3d")
	h.goTo(nav.Lobby)
	h.press("Take seat", "Done placing")
	h.act(true, anyMove)
	h.until("saw the time left", func() bool {
		const days = 3 * 24 * time.Hour
		return slices.ContainsFunc([]time.Duration{days, days - time.Minute}, func(left time.Duration) bool {
			return strings.Contains(h.eyes.words(), notice.Capitalised(describe.TimeLeft(left)))
		})
	})
	h.inspects("slow")
	leave()
	h.leaveBoard()
	h.goTo(nav.Play)
	h.press("Open")
	h.act(true, anyMove)
	h.reads("Waiting here: your opponent is away, and no mailbox can be reached.")
	h.inspects("stuck")
	h.press("Letter")
	h.reads("Paste the answer")
	h.inspects("letter")
	h.press("Close")
	h.leaveBoard()
	h.goTo(nav.Play)
	h.reads("Waiting here")
	h.inspects("slow-games")
}

func (h *hand) meets() {
	h.choose("standard")
	h.starts("Invite")
	h.offers("Copy")
	h.inspects("invite")
	h.press("Cancel")
	h.guest("host", "standard", "--color", "black", "--time", "10+5", "--rated", "--rematch")
	h.goTo(nav.Lobby)
	h.offers("Take seat")
	h.inspects("lobby")
	h.press("Let phones join")
	h.sees(words.Count(0, "%d phone has joined", "%d phones have joined"))
	h.inspects("phones")
	h.press("Turn off")
	h.goTo(nav.Lobby)
	h.offers("Take seat")
	h.press("Take seat")
	h.moves("g1f3 b1c3")
	if h.finger {
		h.touch("the sheet", func() fyne.CanvasObject { return h.withIcon("moves") })
		h.sees("[Nf3]")
		h.inspects("sheet")
		h.touch("the sheet's cross", func() fyne.CanvasObject { return h.withIcon("close") })
	}
	h.touch("the way back", func() fyne.CanvasObject { return onScreen.match().Frame.Back })
	h.inspects("leaving")
	h.press("Stay")
	h.resigns()
	h.readsAny("Your score: %v–%v.")
	h.inspects("rematch")
	h.leaveBoard()
	h.press("Ratings", "Graph")
	h.inspects("ratings")
	h.press("Profile")
	h.readsAny("Highest: %d, on %s")
	h.inspects("profile")
}

func (h *hand) organises() {
	h.goTo(nav.Tourney)
	h.inspects("tourneys")
	h.press("Create")
	h.guest("tourney", "join")
	h.guest("tourney", "join")
	h.sees(words.Count(2, "%d player so far; the organiser starts it", "%d players so far; the organiser starts it"))
	h.inspects("tournament")
	h.press("Start", "Projector")
	h.until("projected", func() bool { return onScreen.stage.projector != nil })
	h.inspects("projector")
	h.sees(words.Count(1, "Finished after %d round", "Finished after %d rounds"))
	h.touch("the way back", func() fyne.CanvasObject { return all[*look.Button](h.eyes)[0] })
	h.inspects("standings")
	h.press("Crosstable")
	game := regexp.MustCompile(words.Say("%dw%s", 2, "[1½]") + "|" + words.Say("%db%s", 2, "[1½]"))
	h.until("saw the leader's game", func() bool { return game.MatchString(h.eyes.words()) })
	h.inspects("crosstable")
	h.goTo(nav.Tourney)
	h.press("New tournament")
	h.goTo(nav.Play)
}

// BenchmarkHundredGames has the real driver draw each game. The baselines are the start, and the first game of each kind.
func BenchmarkHundredGames(b *testing.B) {
	// Fyne keeps what it has drawn for a minute, and looks it over while it draws.
	const expiry = 80 * time.Second
	h, played := newHand(b, fyne.NewSize(1000, 740)), 0
	for _, count := range []int{0, len(games.All()), 100} {
		series{onScreen, func(what string, holds func() bool) {
			h.until(what, holds)
			time.Sleep(200 * time.Millisecond)
		}}.play(played, count)
		for end := time.Now().Add(expiry); time.Now().Before(end); time.Sleep(5 * time.Second) {
			fyne.DoAndWait(func() { onScreen.pages.tabs.mark(nav.Play) })
		}
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		b.ReportMetric(float64(memory.HeapAlloc)/1e6, fmt.Sprint("MB-after-", count))
		b.ReportMetric(float64(runtime.NumGoroutine()), fmt.Sprint("goroutines-after-", count))
		played = count
	}
}

func (h *hand) withIcon(name string) fyne.CanvasObject {
	for _, button := range all[*look.Button](h.eyes) {
		if button.Icon != nil && button.Icon.Name() == art.Icon(name).Name() {
			return button
		}
	}
	return nil
}
