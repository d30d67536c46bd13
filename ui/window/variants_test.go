package window

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"

	"rookery/engine/chess"
	"rookery/engine/games"
	"rookery/ui/internal/home"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/match/field"
	"rookery/ui/window/internal/match/replay"
	"rookery/ui/window/internal/nav"
)

func clipboard() fyne.Clipboard { return fyne.CurrentApp().Clipboard() }

func TestEveryChessGameIsPlayedByTwoWindowsOnOneDeviceAndAgainstTheComputer(t *testing.T) {
	a, b := newDesk(t).pair()
	for _, entry := range games.All() {
		if entry.Perft == nil || entry.Family == games.Ladders {
			continue
		}
		for _, opponent := range []home.Opponent{home.Nearby, home.OnThisDevice, home.VersusComputer} {
			a.goTo(nav.Play)
			a.choice.Game, a.choice.Opponent, a.choice.Colour = entry.Name, opponent, "white"
			a.press("Play now")
			movers := map[home.Opponent][]*user{
				home.Nearby: {a, b}, home.OnThisDevice: {a, a}, home.VersusComputer: {a},
			}[opponent]
			if opponent == home.Nearby {
				b.goTo(nav.Lobby)
				b.until("saw the seek", func() bool {
					return strings.Contains(b.words(), entry.Title+" · 3+2 · casual · you play")
				})
				b.press("Take seat")
			}
			for _, u := range movers {
				u.until("could move", func() bool {
					return u.match() != nil && u.match().View.Started() && u.match().View.Lanes[0].CanAct[u.side()]
				})
				u.click(string(u.match().Shown.Step.Next.Legal(u.side())[0]))
				if strings.Contains(u.words(), "[Stack]") {
					u.press("Stack")
				}
			}
			a.until("saw both moves in "+entry.Name, func() bool { return len(a.match().Line) == 3 })
			a.press("Resign", "Resign?")
			for _, u := range slices.Compact(movers) {
				u.press("New game")
				if opponent == home.Nearby {
					u.press("Quit")
				}
			}
		}
	}
}

func TestPocketsAdjoinTheirOwnersAndCoverNothingThatMatters(t *testing.T) {
	u := newDesk(t).sit(t.TempDir())
	u.choice.Choice = home.Choice{
		Game: "crazyhouse", Opponent: home.OnThisDevice, LocalTime: "5+0",
		Colour: "white", Position: "4k3/8/8/8/8/8/8/4K3[PNBRQpnbrq] w",
	}
	u.press("Play now")
	u.sees("White to move")
	for _, size := range append(windowSizes, fyne.NewSize(360, 780), fyne.NewSize(800, 430)) {
		u.window.Resize(size)
		u.wantUsable(size, "crazyhouse")
		m := u.match()
		for seat, pocket := range m.Field.(field.Pocketed).PocketRows() {
			place, strip := u.place(pocket), u.place(m.Frame.Strips[seat].Box)
			near := look.Rect(strip.X, strip.Y-10, strip.Width, strip.Height+20)
			covers := slices.ContainsFunc([]fyne.CanvasObject{
				m.Frame.Board, m.Frame.Panel.Box, m.Frame.Moves.Box,
				within[*look.Patch](m.Frame.Strips[seat].Box)[0], m.Frame.Strips[1-seat].Box,
			},
				func(o fyne.CanvasObject) bool { return place.Overlaps(u.place(o)) })
			if !place.Overlaps(near) || covers || place.Height < look.Touch ||
				size.Width == 360 && u.place(m.Frame.Board).Width != 360 {
				t.Errorf("at %v pocket %d is at %+v", size, seat, place)
			}
		}
	}
}

func TestAPastedFENStartsOneCasualMatchAndABadOneSaysWhy(t *testing.T) {
	u := newDesk(t).sit(t.TempDir())
	u.press("Chess", "This device")
	clipboard().SetContent("8/8/8/8/8/8/8/K7 w")
	u.press("Paste")
	u.sees("Black has 0 kings")
	const fen = "4k3/8/8/8/8/8/8/R3K3 b Q - 0 9"
	clipboard().SetContent(" " + fen + "\r\n")
	u.press("Paste", "Start")
	u.moves("e8d7")
	u.share()
	u.press("Copy PGN")
	if text := clipboard().Content(); !strings.Contains(text, `[FEN "`+fen+`"]`) ||
		!strings.HasSuffix(text, "9... Kd7 *\n\n") {
		t.Errorf("%s", text)
	}
	u.key(fyne.KeyLeft)
	u.share()
	u.press("Copy FEN")
	if clipboard().Content() != fen {
		t.Errorf("%s", clipboard().Content())
	}
	u.match().Leave(nav.Play)
	u.starts("This device")
	u.until("started", func() bool { return u.match() != nil && u.match().Shown != nil })
	if got := u.match().Shown.Step.Next.(*chess.Game).FEN(); got != chess.Standard.StartFEN() {
		t.Errorf("the next match starts from %s", got)
	}
}

func TestPGNIsPastedOrOpenedOnceAndReplayedWithItsNotesKept(t *testing.T) {
	const text = "[White \"Zoë\"]\n[Variant \"Atomic\"]\n1. Nf3 a6 2. Ne5 {A threat} a5 3. Nxf7 1-0\n\n[White \"B\"]\n1. e4 e4 *\n\n" +
		"[White \"C\"]\nNf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 e4 *"
	u := newDesk(t).sit(t.TempDir())
	u.goTo(nav.History)
	clipboard().SetContent(text)
	u.press("Paste")
	u.sees("Import: 2 added, 1 could not be read\nThe clipboard:6: game 2, move 1: e4 is illegal")

	path := filepath.Join(t.TempDir(), "club.pgn")
	if err := os.WriteFile(path, []byte(strings.ReplaceAll(text, "\n", "\r\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	u.importer.Import(dialogs.FileAt(storage.NewFileURI(path)))
	u.sees("Import: 0 added, 2 already here, 1 could not be read\nclub.pgn:6:")
	u.press("Replay")
	u.wantScore("Nf3 a6 Ne5 a5 Nxf7#")
	u.sees("White wins by blowing up the king")
	u.press("Share", "Copy PGN")
	if !strings.Contains(clipboard().Content(), "2. Ne5 { A threat }") {
		t.Errorf("%s", clipboard().Content())
	}
	u.opener.Replay(func() (match.Subject, error) { return replay.Imported(u.imported()[1]) })
	u.settle()
	if len(u.match().Line) != 18 {
		t.Errorf("the game that went on past a fivefold repetition has %d plies", len(u.match().Line)-1)
	}
}
