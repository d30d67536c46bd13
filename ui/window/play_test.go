package window

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rookery/engine"

	"fyne.io/fyne/v2"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/home"
	"rookery/ui/internal/uci/ucitest"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
)

func (u *user) input(placeholder string) *look.Input {
	u.Helper()
	inputs := all[*look.Input](u)
	i := slices.IndexFunc(inputs, func(in *look.Input) bool { return strings.Contains(in.PlaceHolder, placeholder) })
	if i < 0 {
		u.Fatalf("no field says %q", placeholder)
	}
	return inputs[i]
}

// resize lays the window out twice, as a real driver does when text has wrapped.
func (u *user) resize(width, height float32) {
	u.window.Resize(fyne.NewSize(width, height))
	u.window.Content().Refresh()
}

func TestAllSixteenGamesAreInSightTogetherAt1280By800(t *testing.T) {
	u := alone(t)
	u.resize(1280, 800)
	for _, entry := range games.All() {
		if r := u.place(u.labelled(entry.Title)[0]); r.Y+r.Height > 800 || r.Width < 100 || r.Height < 100 {
			t.Errorf("%s is at %+v", entry.Title, r)
		}
	}
}

func TestTwoWhoPressOneClockMeetWhateverTheyLastPlayed(t *testing.T) {
	a, b := newDesk(t).pair()
	a.choice.Choice = home.Choice{Game: "standard", Opponent: home.Nearby, Colour: "white", Rated: true}
	b.choice.Choice = home.Choice{Game: "chess960", Colour: "white", Position: "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"}
	a.press("2+1")
	b.press("2+1")
	b.inMatch()
	b.sees("Chess · 2+1 · casual\n")
}

func TestAnyClockCanBeTypedAndEachGameRemembersItsOwn(t *testing.T) {
	u := alone(t)
	u.press("Siege", "Nearby")
	u.sees("Siege · 15+10")
	u.input("7+3").SetText("soon")
	u.press("Start")
	u.sees("is not a time control")
	if u.search.Current() != nil {
		t.Fatal("a seek was made")
	}
	u.input("7+3").SetText(" 0,5 + 7")
	u.press("Start")
	u.sees("Looking for an opponent: Siege · 0.5+7")
	u.goTo(nav.Play)
	u.starts("Nearby")
	u.sees("Looking for an opponent: Chess · 3+2")
	u.goTo(nav.Play)
	u.press("Siege")
	u.sees("Siege · 0.5+7")

	u.goTo(nav.Tourney)
	u.press("Options")
	u.input("7+3").SetText("25+5")
	u.press("Create")
	u.sees("Swiss · Chess · 25+5 · casual")
	u.sees("players so far")
}

func TestAPracticePositionAndSideNeverReachASeek(t *testing.T) {
	const position = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"
	for _, opponent := range []string{"computer", "nearby"} {
		d, dir := newDesk(t), t.TempDir()
		stored := `{"version": 1, "last": {"opponent": "` + opponent + `", "colour": "black", "position": "` + position + `"}}`
		if err := os.WriteFile(filepath.Join(dir, "settings.json"), []byte(stored), 0o600); err != nil {
			t.Fatal(err)
		}
		u := d.sit(dir)
		u.goTo(nav.Lobby)
		u.sees("Your game\nChess · 3+2 · casual\n")
		u.press("Find an opponent")
		if seek, _ := u.choice.Conditions(); seek.Position != "" || seek.Colour != lockstep.RandomColour {
			t.Errorf("after a match against %s the seek is %+v", opponent, seek)
		}
	}
}

func TestAGamesPageShowsOnlyTheTermsThatApplyAndChangesNothingUntilStart(t *testing.T) {
	u := alone(t)
	u.press("Atomic", "7")
	u.sees("Very hard to beat")
	u.neverSays("Stakes")
	u.press("Invite")
	u.neverSays("Level")
	u.sees("Start from a FEN")
	u.press("Rated, no takebacks")
	u.neverSays("Start from a FEN")
	u.press("This device")
	u.neverSays("Your side")
	u.goTo(nav.Play)
	u.sees("Chess · no clock · casual · computer, level 2")
}

func TestOurComputerPlaysAGameThatTheOutsideEngineLacks(t *testing.T) {
	u := alone(t)
	u.adoptsEngine(ucitest.Fake(t, "echo bestmove e7e5"))
	u.sees("Fake is now")
	u.goTo(nav.Play)
	u.press("Chess", "4")
	u.sees(fmt.Sprint("The engine is asked to play at about ", engine.Level(4).Rating()))
	u.press("Built in")
	u.sees(fmt.Sprint("Sees short tactics · rated about ", engine.Level(4).Rating()))
	u.press("Outside engine", "Start")
	u.until("began", func() bool { return u.match() != nil && u.match().View.Started() })
	if p := u.choice.Computer(); p.Engine == "" || p.Level != 4 {
		t.Errorf("the opponent is %+v", p)
	}
	u.stage.LeaveNow(nav.Play)
	u.goTo(nav.Play)
	u.press("Horde")
	u.sees("lacks this game")
	u.press("3", "Start")
	u.sees("Computer, level 3")
}

func TestTheFirstLaunchAsksForANameOnce(t *testing.T) {
	for answer, want := range map[string]string{"Save": "Zoë", "Skip": "Player"} {
		d, dir := newDesk(t), t.TempDir()
		u := d.sit(dir)
		u.input("Your name").SetText(" Zoë ")
		u.press(answer)
		u.neverSays("Welcome")
		u.quit()
		u = d.sit(dir)
		u.neverSays("Welcome")
		u.goTo(nav.Lobby)
		u.sees("You are " + want + ".")
	}
}
