package correspondence

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/library"
	"rookery/ui/internal/person"
	"rookery/ui/internal/post"
	"rookery/ui/internal/words"
)

// announce tells of what has changed since the desk last looked.
func (d *Desk) announce(matches []library.Summary, challenges []post.Challenge) {
	for _, now := range matches {
		var before library.Summary
		if i := slices.IndexFunc(d.Matches, sameAs(now)); i >= 0 {
			before = d.Matches[i]
		}
		name := d.notifiedName(now.Opponent(d.Home.Key()))
		game := describe.Game(now.Terms.Conditions.Game)
		switch {
		case now.Problem != nil:
		case now.Result.Over() && !before.Result.Over() && before.ID == now.ID:
			d.Notify(now.ID, words.Say("Your game with %s is over", name), describe.List(game, describe.Result(now.Result)))
		case now.Glance.Turn && !before.Glance.Turn:
			d.Notify(now.ID, words.Say("Your turn against %s", name),
				describe.List(game, describe.Glance(now.Glance, time.Now())))
		}
	}
	for _, c := range challenges {
		if c.Incoming && !slices.ContainsFunc(d.Challenges, c.Is) {
			d.Notify(lockstep.MatchID{}, words.Say("%s challenges you", d.notifiedName(c.Known)),
				describe.Game(c.Conditions.Game))
		}
	}
}

// notifiedName keeps only what cannot be taken for code. Fyne puts a notification in a PowerShell script on Windows,
// where it does not escape $, and Linux desktops read it as markup.
func (d *Desk) notifiedName(player person.Known) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) || strings.ContainsRune(" #.-_", r) {
			return r
		}
		return -1
	}, d.People.Among(player).Name(player))
}
