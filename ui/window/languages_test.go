package window

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/home"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
)

// A traveller goes through the window in some language, and is told what to press in English.
type traveller struct {
	*user
	clipped map[string]bool // that have been reported
}

func (v traveller) press(labels ...string) {
	v.Helper()
	for _, label := range labels {
		v.user.press(words.Lookup(label))
	}
}

func (v traveller) reads(message string) {
	v.Helper()
	v.sees(words.Lookup(message))
}

var (
	misformatted = regexp.MustCompile(`%!|\(EXTRA`)
	// openingName is in English in every language, and a list's row may cut it.
	openingName = regexp.MustCompile(`\b[A-E]\d\d .*|(\p{Latin}[\p{Latin}' -]* )(Opening|Game|Defense|Attack|Gambit)\b.*`)
	// notWords are the other Latin letters that a Russian screen may have: names, notation, paths and the like.
	notWords = regexp.MustCompile(`\S*[/#0-9]\S*|Rookery|setup:\S*|\w*pawns|Player|Guest|random|English|Español|Najdorf|Fool's Mate|` +
		`Club night|Blitz|League|The queen is offered`)
	// playerName may be of any length, and gives way to its fingerprint.
	playerName = regexp.MustCompile(`#[0-9a-f]{6}`)
	latin      = regexp.MustCompile(`[A-Za-z]{5,}`)
)

// A flaw is a text that cannot be read as it should.
type flaw struct{ text, fault string }

// flaws looks at the screen as it is. A list of facts and a running commentary are cut by design, in English too.
func (u *user) flaws() (found []flaw) {
	for _, b := range all[*look.Button](u) {
		if fyne.MeasureText(b.Text, theme.TextSize(), fyne.TextStyle{Bold: true}).Width+look.Tight > b.Size().Width {
			found = append(found, flaw{b.Text, "is wider than its button"})
		}
	}
	for _, check := range all[*look.Check](u) {
		if u.place(check).X+check.MinSize().Width > u.window.Content().Size().Width {
			found = append(found, flaw{check.Text, "leaves the window"})
		}
	}
	for _, text := range all[*look.Text](u) {
		mayBeCut := strings.Contains(text.Content, " · ") || openingName.FindString(text.Content) == text.Content ||
			playerName.MatchString(text.Content)
		if text.Cut() && !mayBeCut && (u.match() == nil || text != u.panel().detail) {
			found = append(found, flaw{text.Content, "is cut"})
		}
		if size := text.Size(); size.Width < 100 && size.Height > 3.5*text.Natural().Height {
			found = append(found, flaw{text.Content, "is squeezed into a narrow column"})
		}
	}
	if u.buttonsCoverTheDetail() {
		found = append(found, flaw{u.panel().detail.Content, "is under the buttons"})
	}
	for line := range strings.Lines(u.words()) {
		english := words.Spoken() == "ru" &&
			latin.MatchString(notWords.ReplaceAllString(openingName.ReplaceAllString(line, ""), ""))
		if misformatted.MatchString(line) || english {
			found = append(found, flaw{line, "is not translated"})
		}
	}
	return found
}

// inspects looks at the screen in the smallest windows and a usual one.
func (v traveller) inspects(screen string) {
	v.Helper()
	for _, size := range []fyne.Size{windowSizes[0], windowSizes[1], windowSizes[3], windowSizes[4]} {
		v.window.Resize(size)
		v.settle()
		v.wantUsable(size, screen)
		for _, f := range v.flaws() {
			if !v.clipped[f.text] {
				v.clipped[f.text] = true
				v.Errorf("%s at %v: %q %s", screen, size, f.text, f.fault)
			}
		}
	}
}

func (v traveller) seesPages() {
	for tab := range nav.Tab(len(tabTitles)) {
		v.goTo(tab)
		v.inspects(tabTitles[tab])
		if tab == nav.Lobby || tab == nav.Invite || tab == nav.Tourney {
			v.press("Options")
			v.inspects(tabTitles[tab] + "'s options")
		}
	}
	v.goTo(nav.Play)
	v.press("Chess", "Set up")
	v.inspects("the editor")
}

func (v traveller) plays(game games.Entry) {
	v.goTo(nav.Play)
	v.press(game.Title, "This device")
	v.inspects(game.Name + "'s page")
	v.press("Start")
	v.inMatch()
	v.inspects(game.Name + "'s start")
	if game.Name == "flick" {
		v.press("Ready")
		v.reads("Done placing")
		v.inspects("the placing of an army")
	}
	for range 6 {
		ply := v.match().Head().Ply
		state, side := ply.Step.Next, ply.Step.Next.Turn().First()
		if engine.SetupTime(state) > 0 {
			break
		}
		v.match().Source.Act(v.match().Lane, ply, game.Choose(state, engine.Brief{Side: side, Level: 1}))
		v.until("had moved", func() bool { return v.match().Head().Ply != ply })
		v.inspects(game.Name)
	}
	v.stage.LeaveNow(nav.Play)
	v.press(game.Title, "Learn")
	v.inspects(game.Name + "'s lessons")
	lessons := slices.DeleteFunc(all[*look.Button](v.user), func(b *look.Button) bool {
		return !strings.HasPrefix(b.Label(), "1. ")
	})
	lessons[0].OnTapped()
	v.reads("Skip")
	v.inspects(game.Name + "'s first lesson")
	v.stage.LeaveNow(nav.Play)
}

func (v traveller) meets(bob *user) {
	bob.choice.Set("standard", home.Nearby)
	bob.choice.Colour = "black"
	bob.opener.Start("standard", home.Nearby)
	v.goTo(nav.Lobby)
	v.reads("Take seat")
	v.inspects("a seek")
	v.press("Take seat")
	v.moves("f2f3")
	bob.moves("e7e5")
	v.reads("Your move")
	v.inspects("an online match")
	for _, kind := range []lockstep.OfferKind{lockstep.DrawOffer, lockstep.TakebackOffer} {
		bob.proposes(kind)
		v.reads("Decline")
		v.inspects("an offer")
		v.press("Decline")
		v.until("had declined", func() bool { return len(v.match().Head().Offers) == 0 })
	}
	v.moves("g2g4")
	bob.moves("d8h4")
	v.reads("Rematch")
	v.inspects("a result")
	v.press("Review")
	v.awaitsBoard()
	v.reads("Next mistake")
	v.inspects("the analysis board")
	v.window.Resize(windowSizes[0])
	for _, tab := range []string{"Moves", "Engine", "Report", "Explorer"} {
		v.press(tab)
		v.inspects("the analysis board's " + tab)
		v.window.Resize(windowSizes[0])
	}
	v.stage.LeaveNow(nav.History)
	bob.stage.LeaveNow(nav.Play)
	v.reads("Lost")
	v.inspects("a full History")
	v.press("Ratings")
	v.inspects("the ratings")
}

func (v traveller) organises(bob traveller) {
	v.goTo(nav.Tourney)
	v.press("Create", "Organise")
	v.inspects("the organiser's desk")
	v.press("Add a player")
	v.fillsIn(words.Lookup("Name"), "Wood")
	v.inspects("a new player")
	v.press("Add")
	bob.goTo(nav.Lobby)
	bob.press("Join")
	v.sees(words.Say("The draw for round %d", 1))
	v.inspects("a draw")
	v.press("Start", "Manage")
	v.inspects("a player's menu")
	v.press("Close", "Result")
	v.inspects("a result's menu")
	v.press("Close")
	v.inspects("a round")
	bob.inspects("a player's round")
	v.press("Projector")
	v.inspects("the projector")
}

func TestInEachLanguageEveryScreenIsTranslatedAndNothingIsClipped(t *testing.T) {
	defer words.Use(words.English)
	for _, language := range words.Languages() {
		t.Run(string(language), func(t *testing.T) {
			users := newDesk(t).room("Ann", "Bob")
			v := traveller{users[0], map[string]bool{}}
			for _, u := range users {
				u.goTo(nav.Settings)
				u.press(language.Name())
			}
			if words.Spoken() != language || v.pages.tabs.items[nav.Settings].label.Content != words.Lookup("Settings") {
				t.Fatalf("it speaks %s", words.Spoken())
			}
			v.seesPages()
			v.meets(users[1])
			for _, name := range []string{"crazyhouse", "flick", "tavreli", "flag", "classic5"} {
				game, _ := games.Find(name)
				v.plays(game)
			}
			v.organises(traveller{users[1], v.clipped})
		})
	}
}

func TestTheWindowFollowsTheSystemsLanguageUntilAnotherIsChosen(t *testing.T) {
	defer words.Use(words.English)
	d, dir := newDesk(t), t.TempDir()
	russian := platform{post: d.post, stayAwake: func(bool) {}, language: "ru"}
	for _, want := range []words.Language{"ru", "es"} {
		u := &user{desk: d, shell: newShell(newWindow(), d.openHome(dir), russian)}
		if words.Spoken() != want {
			t.Errorf("it speaks %s, not %s", words.Spoken(), want)
		}
		u.goTo(nav.Settings)
		u.press("Español")
		u.quit()
	}
}
