package term

import (
	"rookery/lockstep"
	"rookery/ui/internal/home"
	"rookery/ui/internal/logs"
	"rookery/ui/internal/table"
)

// matchFlags are the conditions that local and online matches share.
type matchFlags struct {
	gameFlags
	Time     timeFlag `default:"none" help:"Minutes plus seconds of increment, days a move such as 3d, or none." placeholder:"3+2"`
	Position string   `help:"Start a casual match from this position." placeholder:"FEN"`
}

// A timeFlag is checked as the command line is read, so that a bad one is wrong usage.
type timeFlag string

func (t timeFlag) Validate() error {
	_, err := lockstep.ParseTimeControl(string(t))
	return err
}

func (f matchFlags) choice(opponent home.Opponent, colour string) home.Choice {
	return home.Choice{
		Game: f.Game, Opponent: opponent, Time: string(f.Time), LocalTime: string(f.Time),
		Colour: colour, Options: f.Option, Position: f.Position,
	}
}

type playCommand struct {
	matchFlags
	White table.Player `default:"human" help:"human, bot:LEVEL or uci:PATH." placeholder:"P"`
	Black table.Player `default:"human" help:"human, bot:LEVEL or uci:PATH." placeholder:"P"`
}

func (p playCommand) Run(c *console) error {
	// The home's own key goes to the person, if only one plays.
	host, guest, colour := p.White, p.Black, "white"
	if host.Computer && !guest.Computer {
		host, guest, colour = guest, host, "black"
	}
	conditions, err := p.choice(home.OnThisDevice, colour).Conditions()
	if err != nil {
		return err
	}
	home, err := c.openHome()
	if err != nil {
		return err
	}
	defer home.Close()
	ctx, stop := interruptible()
	id, err := home.NewLocal(ctx, conditions, host, guest)
	stop()
	if err != nil {
		return err
	}
	return c.playLocal(home, id, nil)
}

func (c *console) playLocal(home *home.Home, id lockstep.MatchID, substitute *table.Player) error {
	defer logs.Keep(home.Dir)()
	ctx, stop := interruptible()
	defer stop()
	for {
		table, err := home.Matches.OpenLocal(id, table.Options{Player: substitute})
		if err != nil {
			return err
		}
		if err := c.play(ctx, table); err != nil {
			return err
		}
		conditions, again := c.askNextGame(ctx, table)
		if !again {
			return nil
		}
		if id, err = home.NewLocal(ctx, conditions, table.Players()[lockstep.Host],
			table.Players()[lockstep.Guest]); err != nil {
			return err
		}
	}
}
