//go:build lab

package window

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"rookery/lockstep/tourney"
	"rookery/ui/internal/rig"
	"rookery/ui/internal/tournament"
	"rookery/ui/window/internal/look"

	"fyne.io/fyne/v2"

	"rookery/ui/window/internal/nav"
)

// TestGallery goes through the main screens at three sizes, in both themes and in large text, for their pictures.
func TestGallery(t *testing.T) {
	for _, size := range []fyne.Size{{Width: 1280, Height: 800}, {Width: 1920, Height: 1080}, {Width: 360, Height: 640}} {
		for _, looks := range [][]string{{"Dark", "100%"}, {"Light"}, {"130%"}} {
			t.Run(fmt.Sprintf("%vx%v-%s", size.Width, size.Height, strings.TrimSuffix(looks[0], "%")), func(t *testing.T) {
				h := newHand(t, size)
				h.goTo(nav.Settings)
				h.press(looks...)
				h.picture("settings")
				h.goTo(nav.Play)
				h.picture("play")
				h.press("Chess")
				h.picture("game")
				h.press("Learn", "1. Checkmate")
				h.picture("lesson")
				h.leaveBoard()
				h.guest("host", "standard", "--color", "black", "--time", "10+5", "--rated", "--rematch")
				h.goTo(nav.Lobby)
				h.sees("[Take seat]")
				h.picture("lobby")
				h.press("Take seat")
				for range 3 {
					h.act(false, anyMove)
				}
				h.sees("Your move")
				h.picture("match")
				h.resigns()
				h.sees("Your score")
				h.picture("result")
				h.leaveBoard()
			})
		}
	}
}

var clubMembers = strings.Fields(`Ada Boris Carmen Dmitri Edith Farid Greta Hugo Ines Jun Kofi Lena
	Mateo Nadia Oskar Priya Quentin Rosa Sven Tamar Umberto Vera Wen Ximena`)

// TestGalleryOfAClubNight pictures the organiser's screens and the projector with thirty players.
func TestGalleryOfAClubNight(t *testing.T) {
	for format, size := range map[string]fyne.Size{
		"Swiss": {Width: 1920, Height: 1080}, "Knockout": {Width: 1280, Height: 800}, "Arena": {Width: 1024, Height: 768},
	} {
		t.Run(format, func(t *testing.T) {
			h := newHand(t, size)
			h.goTo(nav.Tourney)
			h.press("Options", format)
			h.picture("form")
			h.press("Create")
			h.sees("0 players so far")
			controls, err := onScreen.network().Tournaments.Current().Organiser()
			rig.Check(t, err)
			for i, name := range clubMembers {
				rig.Check(t, controls.Enrol(name, tourney.Rating(2100-20*i)))
			}
			h.invites("Yuki", "Zoë", "Abel", "Bea", "Cato", "Dora")
			h.picture("entrants")
			h.press("Projector")
			h.letsPhonesJoin()
			h.picture("before")
			rig.Check(t, errors.Join(controls.Control(func(c *tourney.Controls) { c.OnPress = true }), controls.Start()))
			rig.Check(t, controls.Announce("Tea and cake are served in the hall at eight."))
			time.Sleep(3 * time.Second) // for boards to open
			h.picture("first")
			h.scoresAll(controls)
			h.picture("scored")
			h.touch("the way back", func() fyne.CanvasObject { return all[*look.Button](h.eyes)[0] })
			h.picture("desk")
			h.press("Organise")
			h.picture("organise")
			h.press("Close", "Crosstable")
			h.picture("crosstable")
			h.goTo(nav.Tourney)
			h.press("Projector")
			for controls.Start() == nil {
				h.scoresAll(controls)
			}
			rig.Check(t, controls.Finish())
			h.sees("Finished")
			h.picture("podium")
			h.touch("the way back", func() fyne.CanvasObject { return all[*look.Button](h.eyes)[0] })
			h.press("New tournament")
		})
	}
}

func (h *hand) invites(names ...string) {
	for _, name := range names {
		h.guest("tourney", "join", "--name", name)
	}
	h.sees(fmt.Sprint(len(clubMembers)+len(names), " players so far"))
}

func (h *hand) letsPhonesJoin() {
	fyne.DoAndWait(func() { onScreen.connection.LetPhonesJoin(true, func(error) {}) })
	h.sees("Scan to play")
}

func (h *hand) scoresAll(controls *tournament.Organiser) {
	for i, g := range onScreen.network().Tournaments.Current().State().Current().Games {
		if g.Open() {
			rig.Check(h, controls.Rule(g.Board, tourney.WhiteWins+tourney.Score(i%3%2)))
		}
	}
}
