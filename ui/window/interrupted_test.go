package window

import (
	"testing"

	"rookery/engine/ladders"
	"rookery/ui/internal/home"
	"rookery/ui/window/internal/nav"
)

func (d *desk) seatedAt(game, position string) (white, black *user) {
	white, black = d.pair()
	white.choice.Set(game, home.Nearby)
	white.choice.Colour = "white"
	white.choice.Position = position
	white.press("Play now")
	black.goTo(nav.Lobby)
	black.press("Take seat")
	white.sees("Your move")
	return white, black
}

const promoting = "8/P6k/8/8/8/8/7P/K7 w"

func TestAPremovedPromotionIsChosenAfterTheOpponentHasMoved(t *testing.T) {
	white, black := newDesk(t).seatedAt("standard", promoting)
	white.moves("a1b1")
	white.click("a7a8")
	black.moves("h7h6")
	white.wantScore("Kb1 Kh6")
	white.click("a6")
	black.wantScore("Kb1 Kh6 a8=R")
}

func TestInClassicThePromotionChoicesOutlastMovesOnAnyBoard(t *testing.T) {
	white, black := newDesk(t).seatedAt("classic5", promoting)
	white.typedMove("+1a1:+1b1")
	white.click("a1b1")
	white.click("a7a8")
	black.wantScore("0a1:0b1")
	black.typedMove("+1h7:+1h6")
	black.click("h7h6")
	white.wantScore("0a1:0b1 0h7:0h6")
	white.wantFloor(ladders.Ground)
	white.click("a6")
	black.wantScore("0a1:0b1 0h7:0h6 0a7:0a8=R")
}

func TestInLadderChessAPieceStaysSelectedWhenAPremoveFails(t *testing.T) {
	white, black := newDesk(t).seatedAt("flag", arsenal)
	white.click("a2a3")
	white.click("h2g3")
	white.click("e2")
	black.wantScore("0a2:0a3")
	black.click("a7a6")
	white.wantScore("0a2:0a3 0a7:0a6")
	white.click("e3")
	black.wantScore("0a2:0a3 0a7:0a6 0e2:0e3")
}
