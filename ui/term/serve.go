package term

import (
	"context"
	"strings"

	"github.com/skip2/go-qrcode"

	"rookery/ui/internal/services"
	"rookery/ui/internal/serving"
)

type serveCommand struct {
	networkFlags
	Port    *uint16 `help:"Serve the page at this TCP port. Defaults to the last one, at first 7665." placeholder:"N"`
	NewCode bool    `help:"Change the code in the address, so that the old one no longer works."`
}

func (s serveCommand) Run(c *console) error {
	return s.online(c, func(ctx context.Context, network *services.Online) error {
		if err := network.Serving.Serve(serving.Options{Port: s.Port, NewCode: s.NewCode}); err != nil {
			return err
		}
		status := network.Serving.Status()
		if status.URL() == "" {
			return status.Problem
		}
		code, err := qrcode.New(status.URL(), qrcode.Low)
		if err != nil {
			return err
		}
		emit(c, struct {
			Event string   `json:"event"`
			URL   string   `json:"url"`
			URLs  []string `json:"urls"`
		}{"serving", status.URL(), status.URLs})
		emit(c, listeningJSON{"listening", list(network.Node.Addrs())})
		c.sayf("%s\nPhones on this network can join at\n\n  %s\n\nType help, or end it with Ctrl-C.",
			code.ToSmallString(false), strings.Join(status.URLs, "\n  "))
		if status.Problem != nil {
			c.complain(status.Problem)
		}
		lobbyCommand{}.follow(ctx, c, network)
		return nil
	})
}
