package serving

import (
	"errors"
	"strings"

	"rookery/ui/internal/online"
)

// A Service in a browser can only pass on the address that it came from.
type Service struct{ url string }

// Register implements the desktop's.
func Register(n *online.Network, _ func() []byte) *Service {
	return &Service{strings.TrimSuffix(n.Config.Tunnel, "/"+tunnelName)}
}

// Status implements the desktop's.
func (s *Service) Status() Status { return Status{URLs: []string{s.url}} }

// Resume has nothing to start.
func (*Service) Resume() {}

// TurnOn has nothing to start.
func (*Service) TurnOn() error { return nil }

// TurnOff is for the desktop alone.
func (*Service) TurnOff() error { return errors.ErrUnsupported }

// Close has nothing to stop.
func (*Service) Close() {}
