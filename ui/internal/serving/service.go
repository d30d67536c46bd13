//go:build !js

package serving

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/netip"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"rookery/engine/message"
	"rookery/ui/internal/disk"
	"rookery/ui/internal/online"
	"rookery/ui/internal/wait"
)

// usualPort spells ROOK on a telephone's keys.
const usualPort = 7665

// stored keeps the address the same from run to run. A browser files a guest's identity under the port.
type stored struct {
	disk.Versioned
	On   bool   `json:"on"` // in the window
	Port uint16 `json:"port"`
	Code string `json:"code"`
}

// A code has 60 bits.
var wholeCode = regexp.MustCompile(`^[a-z2-7]{12}$`)

func newCode() string { return strings.ToLower(rand.Text()[:12]) }

// A Service is off until it is asked for. Its methods are safe for concurrent use.
type Service struct {
	// Page has the files to serve. It is set before the first start.
	Page fs.FS

	network   *online.Network
	results   func() []byte
	switching sync.Mutex
	state     atomic.Pointer[state]
}

type state struct {
	*server // nil while it is off
	problem error
}

// Register makes a network's service. Close it after the network's matches, whose last moves may go to guests.
// Results gives a tournament's page, or nil.
func Register(n *online.Network, results func() []byte) *Service {
	s := &Service{Page: embedded(), network: n, results: results}
	s.state.Store(&state{})
	return s
}

func (s *Service) path() string { return filepath.Join(s.network.Home.Dir, "serving.json") }

// read gives nothing for a damaged file, which the next start makes anew.
func (s *Service) read() (last stored) {
	if disk.ReadJSON(s.path(), &last) != nil {
		last = stored{}
	}
	last.Versioned = disk.Current
	if !wholeCode.MatchString(last.Code) {
		last.Code = newCode()
	}
	return last
}

// Status does not wait for the disk.
func (s *Service) Status() Status {
	now := s.state.Load()
	if now.server == nil {
		return Status{Problem: now.problem}
	}
	status := Status{Guests: now.lender.Guests(), Problem: s.network.Node.CheckAddress()}
	for _, ip := range now.lender.IPs() {
		status.URLs = append(status.URLs, fmt.Sprintf("http://%v/%s", netip.AddrPortFrom(ip, now.port), now.code))
	}
	if status.URLs == nil {
		status.Problem = message.Errorf("this device has no IPv4 address on a local network")
	}
	return status
}

// Options are those of the terminal's command.
type Options struct {
	Port    *uint16 // nil for the last one; 0 for any
	NewCode bool
}

// Serve lets phones join until Close.
func (s *Service) Serve(o Options) error {
	return s.start(func(next *stored) []uint16 {
		if o.NewCode {
			next.Code = newCode()
		}
		switch {
		case o.Port != nil && *o.Port == 0:
			return []uint16{next.Port, 0}
		case o.Port != nil:
			return []uint16{*o.Port}
		case next.Port != 0:
			// On another port every guest would be a stranger.
			return []uint16{next.Port}
		}
		return []uint16{usualPort, 0}
	})
}

// Resume serves again if that was left on. A failure shows in the Status.
func (s *Service) Resume() {
	if s.read().On {
		_ = s.Serve(Options{})
	}
}

// TurnOn lets phones join, in later runs too. It moves to another port if the last one is taken.
func (s *Service) TurnOn() error {
	return s.start(func(next *stored) []uint16 {
		next.On = true
		return []uint16{cmp.Or(next.Port, usualPort), 0}
	})
}

func (s *Service) start(choose func(*stored) (ports []uint16)) error {
	s.switching.Lock()
	defer s.switching.Unlock()
	if err := s.network.Context.Err(); err != nil || s.state.Load().server != nil {
		return err
	}
	next := s.read()
	running, err := s.open(choose(&next), next.Code)
	if err == nil {
		next.Port = running.port
		if err = disk.WriteJSON(s.path(), next); err != nil {
			running.close()
			running = nil
		}
	}
	if running != nil {
		s.network.Go(func() { s.watchAddress(running) })
	}
	slog.Info("serving phones", "port", next.Port, "failure", err)
	s.state.Store(&state{running, err})
	s.network.News.Fire()
	return err
}

// watchAddress has the screens show another code when the device moves to another network.
func (s *Service) watchAddress(running *server) {
	const every = 2 * time.Second
	for last := running.lender.IPs(); s.network.Context.Err() == nil; {
		wait.Sleep(s.network.Context, every)
		if s.state.Load().server != running {
			return
		}
		if now := running.lender.IPs(); !slices.Equal(now, last) {
			last = now
			s.network.News.Fire()
		}
	}
}

func (s *Service) open(ports []uint16, code string) (*server, error) {
	page, err := newPage(s.Page, s.network.Config.Room)
	if err != nil {
		return nil, err
	}
	page.results = s.results
	lender, err := s.network.Node.Lend()
	if err != nil {
		return nil, err
	}
	for _, port := range ports {
		var listener *net.TCPListener
		if listener, err = net.ListenTCP("tcp4",
			net.TCPAddrFromAddrPort(netip.AddrPortFrom(lender.Bind, port))); err == nil {
			return newServer(listener, code, page, lender), nil
		}
	}
	lender.Close()
	return nil, message.Errorf("phones cannot join at port %d: %w", ports[0], errors.Unwrap(err))
}

// TurnOff cuts the guests off, and makes the address that they have useless. The port stays, and with it their identities.
func (s *Service) TurnOff() error {
	s.switching.Lock()
	defer s.switching.Unlock()
	s.stop()
	next := s.read()
	next.On, next.Code = false, newCode()
	return disk.WriteJSON(s.path(), next)
}

// Close stops serving for this run.
func (s *Service) Close() {
	s.switching.Lock()
	defer s.switching.Unlock()
	s.stop()
}

func (s *Service) stop() {
	if running := s.state.Swap(&state{}).server; running != nil {
		running.close()
	}
	s.network.News.Fire()
}
