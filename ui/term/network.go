package term

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"rookery/p2p"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/online"
)

type relayCommand struct {
	networkFlags
	Announce []string      `sep:"none" help:"A public address that leads to this machine, if it does not see its own. May be repeated." placeholder:"MULTIADDR"`
	MaxTime  time.Duration `default:"12h" help:"How long one circuit may last." placeholder:"TIME"`
	MaxData  int64         `default:"65536" help:"How many KiB one circuit may carry each way." placeholder:"KIB"`
}

func (r relayCommand) Run(c *console) error {
	const leastTime, mostTime, leastData, mostData = 5 * time.Second, 10_000 * time.Hour, 16, 1 << 40
	switch err := r.check(); {
	case err != nil:
		return err
	case r.MaxTime < leastTime || r.MaxTime > mostTime || r.MaxData < leastData || r.MaxData > mostData:
		return usageError{fmt.Errorf("--max-time is from %v to %v, and --max-data from %d KiB to 1 PiB",
			leastTime, mostTime, leastData)}
	}
	return c.atHome(func(ctx context.Context, home *home.Home) error { return r.serve(ctx, c, home) })
}

func (r relayCommand) serve(ctx context.Context, c *console, home *home.Home) error {
	relay, err := online.StartRelay(home, p2p.RelayConfig{
		Listen: r.Listen, Announce: r.Announce, Bootstrap: slices.Concat(r.Bootstrap, r.Peers, r.Relays),
		Alone: cmp.Or(r.Mode, p2p.Internet) != p2p.Internet, MaxTime: r.MaxTime, MaxBytes: r.MaxData << 10,
	})
	if err != nil {
		return err
	}
	addrs, public := relay.Addrs()
	emit(c, listeningJSON{"listening", list(addrs)})
	c.sayf("Relaying. Players give these as --relay or --bootstrap, or in Settings:\n\n%s\n\nCtrl-C ends it.",
		strings.Join(addrs, "\n"))
	if !public {
		c.sayf("None of them is public, so players will not wait here. If this machine has a public address, name it with --announce.")
	}
	<-ctx.Done()
	return relay.Close()
}

type listeningJSON struct {
	Event string   `json:"event"`
	Addrs []string `json:"addrs"`
}

type doctorCommand struct{ networkFlags }

func (d doctorCommand) Run(c *console) error {
	dir, err := home.Locate(c.home)
	if err := cmp.Or(d.check(), err); err != nil {
		return err
	}
	settings, err := home.ReadSettings(dir)
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	c.progressf("Checking…")
	err = online.Examine(ctx, d.AsFlags(), settings, func(f p2p.Finding) {
		c.progressf("")
		c.sayf("%s\n  %s", describe.Finding(f), strings.TrimSpace(f.Detail+" "+f.Advice))
		emit(c, struct {
			Event   string      `json:"event"`
			Check   string      `json:"check"`
			Verdict p2p.Verdict `json:"verdict"`
			Detail  string      `json:"detail"`
			Advice  string      `json:"advice"`
		}{"check", f.Check, f.Verdict, f.Detail, f.Advice})
	})
	if ctx.Err() != nil {
		return errors.New("interrupted")
	}
	return err
}
