package window

import (
	"crypto/ed25519"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"rookery/lockstep"
	"rookery/ui/internal/home"
	"rookery/ui/internal/rig"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
)

const clubGames = `[Event "Club night"] [White "Ada"] [Black "Tal, M"] [Date "2021.03.15"]
e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 1-0
[Event "Club night"] [White "Réti, R"] [Black "Ada"] [Date "2020.05.01"] Nf3 d5 c4 1-0
[Event "League"] [White "Tal, M"] [Black "Réti, R"] [Date "1960.??.??"] e4 e6 1/2-1/2
[Event "Blitz"] [White "Cy"] [Black "Ada"] [Date "2019.01.01"] [Variant "Atomic"] e4 e6 0-1`

const adaTal, retiAda, cyAda, talReti = "Ada – Tal, M", "Réti, R – Ada", "Cy – Ada", "Tal, M – Réti, R"

func (u *user) listed() (titles []string) {
	for _, text := range all[*look.Text](u) {
		if strings.Contains(text.Content, " – ") {
			titles = append(titles, text.Content)
		}
	}
	return titles
}

// lists wants History's rows to be these.
func (u *user) lists(titles ...string) {
	u.Helper()
	u.until(fmt.Sprintf("listed %q", titles), func() bool { return slices.Equal(u.listed(), titles) })
}

func (u *user) fillsIn(placeholder, text string) {
	inputs := all[*look.Input](u)
	inputs[slices.IndexFunc(inputs, func(in *look.Input) bool { return in.PlaceHolder == placeholder })].SetText(text)
}

func withGames(t *testing.T, text string) *user {
	t.Helper()
	u := alone(t)
	u.change(func(s *home.Settings) { s.Name = "Ada" })
	u.goTo(nav.History)
	clipboard().SetContent(text)
	u.press("Paste")
	u.sees(" added")
	return u
}

func TestHistoryMarksWinsAndLossesAndIsSearchedByEachFilter(t *testing.T) {
	u := withGames(t, clubGames)
	u.lists(adaTal, retiAda, cyAda, talReti)
	u.sees("Won\n" + adaTal + "\nWhite wins\nChess · Club night\nB90 Sicilian Defense: Najdorf Variation\n15 Mar 2021")
	u.sees("Lost\n" + retiAda)
	u.sees("½–½\n" + talReti)
	for _, search := range []struct {
		placeholder, text string
		want              []string
	}{
		{"Search by player", "reti", []string{retiAda, talReti}}, {"Najdorf, or B90", "french", []string{talReti}},
		{"Year-month-day", "2020", []string{adaTal, retiAda}}, {"Or only a year", "2019", []string{cyAda, talReti}},
		{"Paste a FEN", "rnbqkbnr/pppp1ppp/4p3/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 9", []string{cyAda, talReti}},
	} {
		u.fillsIn(search.placeholder, search.text)
		u.lists(search.want...)
		u.press("Clear")
		u.lists(adaTal, retiAda, cyAda, talReti)
	}
	u.press("Won")
	u.lists(adaTal, cyAda)
	u.press("All games", "Atomic")
	u.lists(cyAda)
	u.press("Replay")
	u.wantScore("e4 e6")
	u.match().Leave(nav.History)
	u.lists(cyAda)
	u.fillsIn("Search by player", "Tal")
	u.sees("No game fits")
	u.fillsIn("Or only a year", "1/2/2020")
	u.sees("write the year first")
	u.press("Clear")
	u.lists(adaTal, retiAda, cyAda, talReti)
	u.window.Resize(windowSizes[0])
	u.press("Filters", "Lost")
	u.lists(retiAda)
	u.wantUsableEverywhere("the history")
}

func TestALongListHasRowsOnlyForWhatIsInSightAndKeepsItsPlace(t *testing.T) {
	var text strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&text, "[White \"%d\"] e4 *\n", i)
	}
	u := withGames(t, text.String())
	u.sees("1000 games")
	if listed := u.listed(); len(listed) > 20 || listed[0] != "0 – ?" {
		t.Fatalf("%q", listed)
	}
	u.key(fyne.KeyEnd)
	u.sees("\n999 – ?")
	listed := u.listed()
	u.press("Replay")
	u.wantScore("e4")
	u.match().Leave(nav.History)
	u.sees("\n999 – ?")
	u.sees("\n" + listed[0])
	u.key(fyne.KeyHome)
	u.sees("\n0 – ?")
}

func TestADeletedGameComesBackByUndoOrFromAmongTheDeleted(t *testing.T) {
	u := withGames(t, clubGames)
	u.goTo(nav.Play)
	u.starts("This device")
	u.press("Resign", "Resign?", "New game")
	rig.Store(t, u.home, rig.MadeUp(t, [2]ed25519.PrivateKey{u.home.Identity, rig.NewIdentity()}, rig.RatedChess,
		time.Date(2018, 1, 1, 12, 0, 0, 0, time.UTC), 2, lockstep.Resign{}))
	u.goTo(nav.History)
	u.sees("6 games")
	whole := u.listed()
	u.press("More", "Delete")
	u.sees("1 game deleted")
	u.lists(whole[1:]...)
	u.press("Undo")
	u.lists(whole...)

	u.press("Export or delete", "Delete them")
	u.sees("5 games deleted\nMatches played over the network are kept.")
	u.lists(whole[4])
	u.press("Deleted")
	u.lists("Ada – Guest", adaTal, retiAda, cyAda, talReti)
	u.press("Restore", "Restore")
	u.lists(adaTal, retiAda, cyAda, talReti)
	u.press("Export or delete", "Remove for good", "Remove")
	u.sees("No game fits")
	u.press("All")
	u.lists("Ada – Guest", whole[4])
}

func TestWhatIsFoundIsSavedAsOnePGNWithoutWhatPGNCannotHold(t *testing.T) {
	u := withGames(t, clubGames)
	u.importer.Import(dialogs.FileAt(storage.NewFileURI("../term/testdata/released/0.1.0/records/flick.record")))
	u.sees("5 games")
	// The chooser opens in the user's own folder.
	folder := t.TempDir()
	t.Setenv("HOME", folder)
	t.Setenv("USERPROFILE", folder)
	u.press("Export or delete", "Save as PGN")
	u.sees("1 game is left out")
	buttons := all[*widget.Button](u)
	test.Tap(buttons[slices.IndexFunc(buttons, func(b *widget.Button) bool { return b.Text == "Save" })])
	rig.Eventually(t, "the file is whole", func() bool {
		text, _ := os.ReadFile(filepath.Join(folder, "games.pgn"))
		return strings.Count(string(text), "[Event ") == 4 && strings.HasSuffix(string(text), "1. e4 e6 0-1\n\n")
	})
}

// A heldReader stops at its end until it is let go.
type heldReader chan struct{}

func (r heldReader) Read([]byte) (int, error) {
	<-r
	return 0, io.EOF
}

func TestAnImportShowsItsProgressOnAnyVisitAndCanBeCancelled(t *testing.T) {
	var half strings.Builder
	for round := range 1500 {
		fmt.Fprintf(&half, "[Round \"%d\"] e4 {%s} *\n", round, strings.Repeat("x", 3000))
	}
	u, held, opened := alone(t), make(heldReader), 0
	defer close(held)
	u.goTo(nav.History)
	u.importer.Import(dialogs.File{Name: "big.pgn", Open: func() (io.ReadCloser, error) {
		parts := []io.Reader{strings.NewReader(half.String()), strings.NewReader(strings.ReplaceAll(half.String(), "e4", "d4"))}
		opened++
		if opened > 1 {
			parts = slices.Insert(parts, 1, io.Reader(held))
		}
		return io.NopCloser(io.MultiReader(parts...)), nil
	}})
	u.sees("50% · big.pgn")
	u.goTo(nav.Play)
	u.goTo(nav.History)
	u.sees("Importing…\n50% · big.pgn")
	u.press("Cancel")
	held <- struct{}{}
	u.sees("Import cancelled: ")
	stored := len(u.imported())
	u.sees(fmt.Sprintf("Import cancelled: %d added", stored))
	u.sees(fmt.Sprintf("%d games", stored))
	if stored == 0 || stored > 1500 {
		t.Errorf("%d games are stored", stored)
	}
}

func TestAPlayersPageHasTheScoreAndTheRatingOverTimeAndLeadsToTheirGames(t *testing.T) {
	u, rival := withGames(t, clubGames), rig.NewIdentity()
	for i, players := range [][2]ed25519.PrivateKey{
		{u.home.Identity, rig.NewIdentity()}, {u.home.Identity, rival}, {u.home.Identity, rival}, {rival, u.home.Identity},
	} {
		rig.Store(t, u.home, rig.MadeUp(t, players, rig.RatedChess,
			time.Date(2025, time.Month(1+i), 1, 12, 0, 0, 0, time.Local), 2, lockstep.Resign{}))
	}
	u.goTo(nav.History)
	u.press("More", "Player #"+lockstep.KeyOf(rival).Fingerprint())
	u.sees("Your score against this player\n1 won, 0 drawn, 2 lost")
	u.sees("3 games\nHighest: ")
	u.sees(", on 1 Mar 2025\n1 Feb 2025\n1 Apr 2025")
	u.wantUsableEverywhere("a player's page")
	u.press("Games")
	u.sees(" · 3 games")
}

func TestTheOpeningIsNamedAsItIsPlayed(t *testing.T) {
	u := alone(t)
	u.starts("This device")
	u.moves("e2e4 c7c5")
	u.sees("Sicilian Defense")
	u.key(fyne.KeyLeft)
	u.sees("King's Pawn")
	u.key(fyne.KeyRight)
	u.window.Resize(windowSizes[0])
	u.moves("b1c3")
	u.sees("White played Nc3. Sicilian Defense: Closed")
}

func TestTheExplorerShowsWhatWasPlayedAndPlaysOnlyTheLatestPositionsMoves(t *testing.T) {
	u := withGames(t, clubGames)
	u.goTo(nav.Play)
	u.press("Chess", "Analyse")
	u.awaitsBoard()
	u.press("Explorer")
	u.sees("3 games · White wins, draws, Black wins\ne4\n2\n50%\n50%\nNf3\n1\n100%")
	u.wantUsableEverywhere("the explorer")
	stale := u.labelled("Nf3")[0]
	test.Tap(u.labelled("e4")[0])
	test.Tap(stale)
	u.sees("B00 King's Pawn\n2 games")
	u.press("e6")
	u.sees("C00 French Defense\nNone of your games goes on from here")
	if plies := u.match().Index(); plies != 2 {
		t.Errorf("%d moves were played", plies)
	}
}
