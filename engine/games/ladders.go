package games

import (
	"rookery/engine"
	"rookery/engine/ladders"
	"rookery/engine/message"
)

func onOff(name, help, usual string) Option {
	return Option{Name: name, Help: help, Default: usual, Words: []string{message.Fixed("on"), message.Fixed("off")}}
}

func ladderChess(mode ladders.Mode, title, summary string) Entry {
	e := Entry{
		Name: mode.String(), Title: title, Summary: summary, Example: "0e2:0e4", Family: Ladders, Layouts: ladders.Layouts,
		Options: []Option{
			{
				Name: "layout", Help: message.Fixed("Layout"), Default: "random",
				Words: []string{message.Fixed("random")}, Min: 1, Max: ladders.Layouts,
			},
			{Name: "ammo", Help: message.Fixed("Shots in each laser"), Default: "3", Min: 1, Max: 5},
			{
				Name: "guns", Help: message.Fixed("Laser density, in percent"),
				Default: "100", Words: []string{"100", "75", "50", "25", "0"},
			},
			{Name: "king-lives", Help: message.Fixed("Laser hits that kill a king"), Default: "3", Min: 1, Max: 5},
			onOff("lives", message.Fixed("Lives"), "on"), onOff("tanks", message.Fixed("Tanks"), "on"),
			onOff("airstrikes", message.Fixed("Airstrikes"), "on"),
			onOff("mystery", message.Fixed("Mystery: a laser's type is drawn when it is collected"), "off"),
		},
		Parse: func(g engine.Game, _ engine.Side, typed string) (engine.Action, error) {
			return g.(*ladders.Game).Parse(typed)
		},
		Position: func(g engine.Game) string { return g.(*ladders.Game).Position() },
		Choose:   func(g engine.Game, b engine.Brief) engine.Action { return g.(*ladders.Game).Choose(b) },
		Analyst:  ladders.NewAnalyst,
		Pass:     func(g engine.Game) (engine.Game, error) { return g.(*ladders.Game).Pass() },
		Perft:    func(g engine.Game, depth int, each func(engine.Action, uint64)) { g.(*ladders.Game).Perft(depth, each) },
		Audit:    mode.Rules().Audit,
	}
	for _, rules := range mode.Versions() {
		e.versions = append(e.versions, rules)
	}
	floors := rulesText("ladders/floors") + "\n"
	typing := "- 0e1:0f1:+1c3 takes the ladder on f1, to the exit c3 on floor +1\n"
	switch mode {
	case ladders.Flag:
		typing += "- flagpawns summons pawns to the flag\n"
	case ladders.Classic:
		floors, typing = "", "- pawns@+1 names the board for a summons of pawns\n"
		e.Options[3].Default, e.Options[3].Help, e.Options[3].Moot = "1", message.Fixed("Always 1 here"), true
		e.LaneOf = func(typed string) (int, bool) {
			f, named := ladders.FloorIn(typed)
			return int(f), named
		}
		for f := range ladders.Floors {
			e.Lanes = append(e.Lanes, f.String())
		}
	default:
	}
	e.Text = rulesText("ladders/"+e.Name) + "\n" + floors + rulesText("ladders/weapons") + typing
	return e
}
