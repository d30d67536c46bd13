package ladderboard

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/engine/ladders"
)

func TestARideEndsWhenItsClimberHasGone(t *testing.T) {
	test.NewTempApp(t)
	hunt, err := games.Find("hunt")
	if err != nil {
		t.Fatal(err)
	}
	lanes, err := hunt.Rules().Start(engine.Setup{
		Position: "0:4k3/7p/8/8/8/8/1P6/4K3 w ladders=-2c2,-2g7,-1b5,-1g5,0b4,0b5,+1b4,+1g4,+2g2,+2c7",
	})
	if err != nil {
		t.Fatal(err)
	}
	b, game := newBoard(), lanes[0].(*ladders.Game)
	b.OnChange = func() {}
	b.Large.Resize(fyne.NewSquareSize(400))
	play := func(action engine.Action) {
		step, err := game.Apply(game.Mover(), action)
		if err != nil {
			t.Fatal(err)
		}
		game = step.Next.(*ladders.Game)
		state := State{Premover: engine.Nobody, Briefed: engine.Nobody, Motion: true}
		for f := range state.Floors {
			state.Floors[f] = Floor{Game: game, Last: step.Events}
		}
		b.Set(state, [ladders.Floors]bool{})
	}
	play("0b2:0b4:+1c3")
	// The test driver ends an animation at once, so the ride is put back halfway.
	climb := b.state.Floors[b.floor].Last[1].(ladders.Climb)
	b.ride = &ride{from: ladders.Ground, progress: 0.5, climb: &climb, climber: game.At(climb.Exit).Piece}
	play("0h7:0h6")
	if b.ride == nil {
		t.Error("a move elsewhere has ended the ride")
	}
	play("+1c3:+1c4")
	if b.ride != nil {
		t.Error("the ride still shows a piece that has moved on")
	}
}
