//go:build lab

package lab

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// Where things are in a window of the default size, and their colours.
var (
	blitzButton     = image.Pt(416, 128) // for a player who has a name
	lobbyTab        = image.Pt(46, 171)
	offerButton     = image.Pt(830, 107)
	takeSeatButton  = image.Pt(326, 232)
	challengeButton = image.Pt(932, 228)
	inviteTab       = image.Pt(46, 240)
	inviteInput     = image.Pt(836, 155)
	acceptButton    = image.Pt(675, 694)
	turnOnButton    = image.Pt(400, 416)

	wide, phone = image.Pt(screenWidth, screenHeight), image.Pt(360, 640)

	primaryColours = []uint32{0xe8b454, 0x1f6154}
	surfaceColours = []uint32{0x242a2e, 0xfffdf8}
	buttonColours  = []uint32{0x353d43, 0xe3dccb}
)

const lightSquare = 0xeee4cb

// A seat is a window with a board.
type seat struct {
	*screen
	window *process
	black  bool
	size   image.Point
}

// corner is a point of a square that no piece or coordinate covers.
func (s seat) corner(square string) (corner image.Point, side int) {
	origin, side := image.Pt(12, 12), 89
	if s.size == phone {
		origin, side = image.Pt(0, 92), 45
	}
	cell := image.Pt(int(square[0]-'a'), int('8'-square[1]))
	if s.black {
		cell = image.Pt(7, 7).Sub(cell)
	}
	return origin.Add(cell.Mul(side)).Add(image.Pt(side-3, 2)), side
}

func (s seat) centre(square string) image.Point {
	corner, side := s.corner(square)
	return corner.Add(image.Pt(3-side/2, side/2-2))
}

// bannersEdge is beside the words of a result that White has won.
func (s seat) bannersEdge() image.Point {
	_, side := s.corner("a1")
	centre := s.centre("d2").Add(s.centre("e2")).Div(2)
	return centre.Sub(image.Pt(max(132, 4*side*42/100)-6, 0))
}

func (s seat) awaitBoard() {
	s.Helper()
	corner, _ := s.corner("h5")
	s.awaitColour("a board", corner, lightSquare)
}

// awaitMove waits for the tint of the last move, which is far less blue than either square, and greener than a selection.
func (s seat) awaitMove(move string) {
	s.Helper()
	eventually(s, "the window shows "+move, func() bool {
		from, _ := s.corner(move[:2])
		to, _ := s.corner(move[2:])
		return !slices.ContainsFunc([]uint32{s.colour(from), s.colour(to)}, func(rgb uint32) bool {
			red, green, blue := int(rgb>>16), int(rgb>>8&0xff), int(rgb&0xff)
			return red-blue < 0x48 || red-green > 0x30
		})
	})
}

func TestTwoWindowsFindEachOtherAndPlayToMateThroughAKill(t *testing.T) {
	a, b := newLAN(t)
	// These are for the picture. Nothing about the network is set.
	for h, looks := range map[host]string{a: `"name": "Laptop"`, b: `"name": "Phone", "theme": "light"`} {
		check(t, os.WriteFile(filepath.Join(h.home, "settings.json"), []byte(`{"version": 1, `+looks+`}`), 0o600))
	}
	seats := []*seat{{screen: a.newScreen(), size: wide}, {screen: b.newScreen(), size: wide}}
	for _, s := range seats {
		s.window = s.launch()
		s.awaitFrame()
	}
	seats[0].click(blitzButton)
	seats[1].click(lobbyTab)
	seats[1].awaitColour("the seek appears", takeSeatButton, buttonColours...)
	seats[1].click(takeSeatButton)
	for _, s := range seats {
		s.awaitBoard()
		s.black = !strings.HasSuffix(s.latest().White, s.fingerprint())
	}
	seats[1].resize(phone)
	seats[1].size = phone
	seats[1].awaitBoard()

	moves := strings.Fields("e2e4 e7e5 g1f3 d7d6 f1c4 c8g4 b1c3 g7g6 f3e5 g4d1 c4f7 e8e7 c3d5")
	for ply, move := range moves {
		mover := seats[0]
		if mover.black != (ply%2 == 1) {
			mover = seats[1]
		}
		if ply%3 == 0 {
			mover.drag(mover.centre(move[:2]), mover.centre(move[2:]))
		} else {
			mover.click(mover.centre(move[:2]))
			mover.click(mover.centre(move[2:]))
		}
		for _, s := range seats {
			if ply < len(moves)-1 {
				s.awaitMove(move)
			} else {
				s.awaitColour("the banner of the result", s.bannersEdge(), surfaceColours...)
			}
		}
		if first := seats[0]; ply == 5 {
			first.window.kill()
			first.awaitColour("the window goes", first.centre("h5"), 0)
			first.window = first.launch()
			first.awaitMove(move)
		}
	}
	for _, s := range seats {
		got := s.latest()
		if got.Match != a.latest().Match || got.Time != "3+2" || got.Plies != len(moves) || got.Standing != "proved" ||
			got.Outcome.Winner != "white" || got.Outcome.Reason != "checkmate" {
			t.Errorf("%+v", got)
		}
	}
}

func TestTwoWindowsOnOneHostMeetWithOrWithoutANetwork(t *testing.T) {
	for _, h := range []host{newHost(t), newHost(t).plugInto(newSwitch(t))} {
		screens := []*screen{h.newScreen(), h.newScreen()}
		for _, s := range screens {
			s.launch()
			s.awaitFrame()
		}
		for _, s := range screens {
			s.click(lobbyTab)
			s.awaitColour("the other player appears", challengeButton, buttonColours...)
		}
		screens[0].click(offerButton)
		screens[1].awaitColour("the seek appears", takeSeatButton, buttonColours...)
	}
}

func TestAWindowInModeLANAsksBeforeItTakesAnInviteFromTheInternet(t *testing.T) {
	w := newWorld(t)
	r, a, b := w.relay(), w.household(symmetric), w.household(symmetric)
	check(t, os.WriteFile(filepath.Join(b.home, "settings.json"),
		[]byte(`{"version": 1, "bootstrap": ["`+r.addrs[0]+`"]}`), 0o600))
	white := a.cli(append([]string{"host", "standard", "--color", "white"}, internetFlags(r)...)...)
	black := &seat{screen: b.newScreen(), size: wide, black: true}
	black.launch()
	black.awaitFrame()
	black.xdotool("search --onlyvisible --name Rookery windowfocus")
	black.click(inviteTab)
	black.click(inviteInput)
	black.xdotool("type --delay 1 %s", white.field("invite", "invite"))
	black.xdotool("key Return")
	black.awaitColour("the question", turnOnButton, primaryColours...)
	if strings.Contains(white.printed(), "start") {
		t.Fatal("the match began before the player agreed")
	}
	black.click(turnOnButton)
	black.awaitColour("the terms", acceptButton, primaryColours...)
	time.Sleep(time.Second) // a button that has just appeared takes no press
	black.click(acceptButton)
	white.await(relayed)
	white.typeLines("e4 resign")
	black.awaitBoard()
	black.awaitMove("e2e4")
	black.drag(black.centre("e7"), black.centre("e5"))
	white.await(`"reason":"resignation"},"standing":"proved"`)
}
