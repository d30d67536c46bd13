//go:build lab

package lab

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rookery/engine"
	"rookery/engine/flick"
	"rookery/lockstep"
	"rookery/ui/internal/home"
)

var (
	playNowButton = image.Pt(1052, 37)
	ownClock      = image.Pt(940, 648)
	shuffleButton = image.Pt(828, 535)
	doneButton    = image.Pt(828, 580)
)

// The colours of the discs, by side.
var discColours = [2]uint32{0xf0cf92, 0x93a8c9}

// stored is the one match in a home, as its files have it.
func (h host) stored() lockstep.View {
	library := home.OpenLibrary(h.home)
	history, err := library.History()
	check(h, err)
	record, _, err := library.Record(history[0].ID)
	check(h, err)
	return record.View()
}

func (s seat) locate(p flick.Point) image.Point {
	const side = 86
	if s.black {
		p = p.Turned()
	}
	return image.Pt(370+int(p.X*side/flick.Span), 370-int(p.Y*side/flick.Span))
}

// discs counts the pixels of a side's discs on the board.
func (s seat) discs(side engine.Side) (count int) {
	for y := 26; y < 714; y += 6 {
		for x := 26; x < 714; x += 6 {
			if s.colour(image.Pt(x, y)) == discColours[side] {
				count++
			}
		}
	}
	return count
}

func TestTwoWindowsArrangeUnseenAndFlickToTheEndThroughAKill(t *testing.T) {
	a, b := newLAN(t)
	const choice = `{"version": 1, "last": {"game": "flick", "opponent": "nearby", "time": "10+0"}}`
	check(t, os.WriteFile(filepath.Join(a.home, "settings.json"), []byte(choice), 0o600))
	seats := []*seat{{screen: a.newScreen()}, {screen: b.newScreen()}}
	for _, s := range seats {
		s.window = s.launch()
		s.awaitFrame()
	}
	seats[0].click(playNowButton)
	seats[1].click(lobbyTab)
	seats[1].awaitColour("the seek appears", takeSeatButton, buttonColours...)
	seats[1].click(takeSeatButton)
	for _, s := range seats {
		s.awaitColour("the setup begins", doneButton.Add(image.Pt(0, 16)), primaryColours...)
	}
	if !strings.HasSuffix(a.latest().White, a.fingerprint()) {
		slices.Reverse(seats)
	}
	white, black := seats[0], seats[1]
	black.black = true
	black.click(shuffleButton)
	white.drag(white.locate(flick.Centre(3)), white.locate(flick.Centre(27)))
	white.click(doneButton)
	eventually(t, "White's army is sealed", func() bool {
		return !slices.Contains(primaryColours, white.colour(doneButton.Add(image.Pt(0, 16))))
	})
	for side, s := range seats {
		if own := engine.Side(side); s.discs(own) == 0 || s.discs(own.Other()) > 0 {
			t.Fatalf("before the reveal, %s sees the wrong discs", own)
		}
	}
	white.window.kill()
	black.click(doneButton)
	white.window = white.launch()
	for side, s := range seats {
		eventually(t, "the other army appears", func() bool { return s.discs(engine.Side(side).Other()) > 0 })
	}

	line := white.stored().Lanes[0].Ply.Line()
	if !strings.Contains(string(line[1].Action), "Qd4") || line[2].Step.Label != "Fortress" {
		t.Fatalf("the setups are %s and %s", line[1].Action, line[2].Action)
	}
	for ply := line[2]; ply.Step.Next.Turn() != engine.TurnOver; {
		g := ply.Step.Next.(*flick.Game)
		side := g.Turn().Side()
		mover, king := seats[side], g.Piece(g.King(side.Other())).At
		striker := slices.MinFunc(slices.DeleteFunc(slices.Collect(g.Army(side)),
			func(p flick.Piece) bool { return !g.MayFire(p.ID) }),
			func(p, q flick.Piece) int { return int(p.At.Sub(king).Length() - q.At.Sub(king).Length()) })
		from, way := mover.locate(striker.At), mover.locate(striker.At).Sub(mover.locate(king))
		// The pull starts in the middle of the board, where the screen's edge cannot bend it.
		mover.awaitColour("the mover's clock runs", ownClock, primaryColours...)
		mover.click(from)
		start := emptiest(mover, g)
		mover.drag(start, start.Add(way.Mul(100).Div(max(way.X, -way.X, way.Y, -way.Y))))
		for _, s := range seats {
			eventually(t, "the shot is stored", func() bool { return s.stored().Lanes[0].Ply.Number == ply.Number+1 })
		}
		if ply = white.stored().Lanes[0].Ply; ply.Hash != black.stored().Lanes[0].Ply.Hash ||
			!strings.HasPrefix(string(ply.Action), striker.ID.String()+">") {
			t.Fatalf("after %s, meant for %v, the hashes are %v and %v", ply.Action,
				striker.ID, ply.Hash, black.stored().Lanes[0].Ply.Hash)
		}
	}
	if got := white.stored().Result; got.Standing != lockstep.Proved || got != black.stored().Result {
		t.Errorf("%+v", got)
	}
}

// emptiest is the middle square's centre that is farthest from any piece.
func emptiest(s *seat, g *flick.Game) image.Point {
	var best flick.Point
	var most flick.Length
	for square := range flick.Square(64) {
		room := 8 * flick.Span
		for p := range g.Pieces() {
			room = min(room, p.At.Sub(flick.Centre(square)).Length())
		}
		if room > most && flick.Centre(square).Length() < 3*flick.Span {
			best, most = flick.Centre(square), room
		}
	}
	return s.locate(best)
}
