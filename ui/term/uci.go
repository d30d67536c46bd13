package term

import (
	"rookery/lockstep"
	"rookery/ui/internal/uci"
	"rookery/ui/internal/version"
)

type uciCommand struct{}

// Run speaks UCI with --json too, since that is all that the command is for.
func (uciCommand) Run(c *console) error {
	const maxLine = 2_000
	uci.Serve("Rookery "+version.Number, c.lines(), func(line string) {
		c.write([]byte(lockstep.PlainText(line, maxLine) + "\n"))
	})
	return nil
}
