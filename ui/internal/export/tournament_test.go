package export_test

import (
	"strings"
	"testing"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/export"
	"rookery/ui/internal/rig"
)

const hostile = `<script>alert("x")</script>`

// clubNight has five players on wooden boards, and two rounds with a draw, a no-show, a bye and a half-point bye.
func clubNight(t *testing.T, format tourney.Format) *tourney.Tournament {
	t.Helper()
	organiser, conditions := rig.NewIdentity(), rig.Casual
	conditions.Colour = lockstep.HostIsWhite
	state, err := tourney.Open(games.Lookup, tourney.Found(organiser, tourney.Charter{
		Title: "Club </title>", Conditions: conditions, Format: format, Wait: 60_000, Scoring: tourney.CurrentScoring,
	}))
	rig.Check(t, err)
	sign := func(d tourney.Decision) {
		state, err = state.Apply(state.Sign(organiser, d))
		rig.Check(t, err)
	}
	for i, name := range []string{"Ann", "Zoë", hostile, "Di", "Ed"} {
		sign(tourney.Decision{Enrol: &tourney.Entrant{Key: lockstep.Key{byte(i + 1)}, Name: name}})
	}
	sign(tourney.Decision{Rate: []tourney.Seeding{{Player: lockstep.Key{2}, Rating: 2104}}})
	sign(tourney.Decision{Announce: &tourney.Announcement{Text: hostile}})
	for round, scores := range [][]tourney.Score{{tourney.Drawn, tourney.WhiteWins}, {tourney.BlackWins, tourney.WhiteWins}} {
		if round == 1 && format == tourney.Swiss {
			sign(tourney.Decision{Rest: &tourney.Rest{Player: lockstep.Key{1}, Leave: tourney.HalfBye}})
		}
		draw, deciding := state.Deciders()
		if !deciding {
			draw, _ = state.NextDraw()
		}
		sign(tourney.Decision{Pair: &draw})
		for i, g := range state.Current().Games[len(state.Current().Games)-len(draw.Pairs):] {
			sign(tourney.Decision{Rule: &tourney.Ruling{Board: g.Board, Score: scores[i], NoShow: round == 1 && i == 1}})
		}
	}
	return state
}

func TestTheReportHasFIDEsColumns(t *testing.T) {
	for format, want := range map[tourney.Format]string{
		tourney.Swiss: `
001    1      Zoë                               2104                             0.5    5     3 w =     5 b -
001    2      Ann                                                                0.5    3     4 b 0  0000 - H
001    3      <script>alert("x")</script>                                        0.5    3     1 b =     4 w 0
001    4      Di                                                                 2.0    2     2 w 1     3 b 1
001    5      Ed                                                                 2.0    1  0000 - U     1 w +
`,
		tourney.Knockout: `
001    1      Zoë                               2104                             0.0    1  0000 - Z  0000 - Z
001    2      Ann                                                                0.0    1  0000 - Z  0000 - Z
001    3      <script>alert("x")</script>                                        0.0    1  0000 - Z  0000 - Z
001    4      Di                                                                 1.5    1     5 w =     5 b 1
001    5      Ed                                                                 0.5    5     4 b =     4 w 0
`,
	} {
		report, err := export.TournamentTRF(clubNight(t, format))
		rig.Check(t, err)
		_, players, _ := strings.Cut(strings.ReplaceAll(string(report), "\r\n", "\n"), "122 none")
		if players != want {
			t.Errorf("%s", report)
		}
		// The standard counts columns from 1: the name is at 15, the rating at 49, the points at 81 and the first round at 92.
		if first := []rune(players)[1:]; string(first[14:17])+string(first[48:52])+string(first[80:82]) != "Zoë2104 0" ||
			first[95] != ' ' || first[94] == ' ' {
			t.Errorf("%s", players)
		}
	}
}

func TestThePageOfResultsKeepsNamesAsTextAndOnlyTheLiveOneReloads(t *testing.T) {
	for use, reloads := range map[export.Use]bool{export.Live: true, export.Printed: false} {
		page := string(export.TournamentHTML(clubNight(t, tourney.Swiss), use))
		if strings.Contains(page, "<script") || strings.Count(page, "</title>") != 1 ||
			strings.Count(page, "<bdi>&lt;script&gt;") != 3 ||
			strings.Contains(page, "refresh") != reloads || !strings.Contains(page, "<td>half-point bye</td>") {
			t.Error(page)
		}
	}
}

func TestTheSheetHasADeciderInItsRoundsColumn(t *testing.T) {
	sheet := string(export.TournamentCSV(clubNight(t, tourney.Knockout)))
	if !strings.Contains(sheet, "withdrawn,round_1\n") || !strings.Contains(sheet, `"drew as White against 5 (entered), then won as Black against 5 (entered)"`) {
		t.Error(sheet)
	}
}
