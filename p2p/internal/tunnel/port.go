package tunnel

import (
	"context"
	"crypto/ed25519"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"sync/atomic"
	"time"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/canon"
	"rookery/p2p/internal/pace"
)

const (
	redialPause = 300 * time.Millisecond
	// silenceLimit allows for a page that is busy, or a Wi-Fi that stumbles.
	silenceLimit = 4 * Pulse
	maxWaiting   = 512 // datagrams that QUIC has yet to read
)

// Why a tunnel is down.
var (
	ErrDialling  = message.Errorf("this page is still reaching the computer that lets it join")
	ErrUnreached = message.Errorf(
		"the computer that lets this page join cannot be reached: check that Rookery runs there, and that this device is on its Wi-Fi")
	ErrStopped = message.Errorf("the computer that served this page has stopped letting phones join")
	ErrOldCode = message.Errorf("this page's address no longer works: scan the code again")
	ErrFull    = message.Errorf("the computer that served this page has no room for another phone: scan another one's code")
)

// A socket is a WebSocket. Only one goroutine reads it.
type socket interface {
	read(context.Context) ([]byte, error)
	// write may lose the message.
	write([]byte)
	close()
}

// A State is how a tunnel stands.
type State struct {
	Loan       // the latest, or zero before the first
	Err  error // nil while it is up
	// Gap is for how long nothing had been heard when it last came up again.
	Gap time.Duration

	socket socket
}

// A Port is a borrowed UDP port, as a net.PacketConn. While the tunnel is down it loses datagrams, as a network would.
type Port struct {
	url      string
	identity ed25519.PrivateKey
	state    atomic.Pointer[State]
	changed  chan struct{}
	incoming chan []byte
	tasks    *pace.Group
}

// Borrow keeps a tunnel up to an http address, until Close.
func Borrow(url string, identity ed25519.PrivateKey) *Port {
	p := &Port{
		url: url, identity: identity, tasks: pace.NewGroup(context.Background()),
		changed: make(chan struct{}, 1), incoming: make(chan []byte, maxWaiting),
	}
	p.state.Store(&State{Err: ErrDialling})
	p.tasks.Go(p.run)
	return p
}

// State is how the tunnel stands now.
func (p *Port) State() State { return *p.state.Load() }

// Changed has a signal after each change of State, for one reader.
func (p *Port) Changed() <-chan struct{} { return p.changed }

func (p *Port) set(s State) {
	slog.Info("tunnel", "port", s.Port, "failure", s.Err)
	p.state.Store(&s)
	pace.Wake(p.changed)
}

func (p *Port) run() {
	var heard time.Time
	for pause := time.Duration(0); p.tasks.Sleep(pause); pause = redialPause {
		err, before := p.carry(&heard), p.State()
		// A desktop that has said farewell is out of reach for that reason.
		if !errors.Is(err, before.Err) && (!errors.Is(before.Err, ErrStopped) || !errors.Is(err, ErrUnreached)) {
			p.set(State{Loan: before.Loan, Err: err})
		}
		if errors.Is(err, ErrFull) || errors.Is(err, ErrOldCode) {
			p.tasks.Sleep(silenceLimit)
		}
	}
}

// carry runs one connection, and gives the reason for its end.
func (p *Port) carry(heard *time.Time) error {
	ctx, cancel := context.WithCancel(p.tasks.Context())
	defer cancel()
	silence := time.AfterFunc(silenceLimit, cancel)
	defer silence.Stop()
	s, err := dial(ctx, p.url)
	if err != nil {
		return err
	}
	defer s.close()
	for {
		data, err := s.read(ctx)
		if err != nil {
			return ErrUnreached
		}
		silence.Reset(silenceLimit)
		switch kind, body := Split(data); kind {
		case Challenge:
			s.write(Proof.With(lockstep.State(p.identity, Topic, body)))
			continue
		case Lent:
			loan, err := canon.Read[Loan](body)
			if err != nil {
				return ErrUnreached
			}
			up := State{Loan: loan, socket: s}
			if !heard.IsZero() {
				up.Gap = time.Since(*heard)
			}
			p.set(up)
		case Full:
			return ErrFull
		case Farewell:
			return ErrStopped
		case Datagram:
			select {
			case p.incoming <- data:
			default:
			}
		}
		// By the wall clock, as the other stops while a phone sleeps.
		*heard = time.Now().Round(0)
	}
}

// ReadFrom implements net.PacketConn.
func (p *Port) ReadFrom(buffer []byte) (int, net.Addr, error) {
	for {
		select {
		case <-p.tasks.Context().Done():
			return 0, nil, net.ErrClosed
		case data := <-p.incoming:
			if from, datagram, err := UnpackDatagram(data); err == nil {
				return copy(buffer, datagram), net.UDPAddrFromAddrPort(from), nil
			}
		}
	}
}

// WriteTo implements net.PacketConn.
func (p *Port) WriteTo(datagram []byte, to net.Addr) (int, error) {
	udp, isUDP := to.(*net.UDPAddr)
	if !isUDP || udp.IP.To4() == nil || len(datagram) > MaxDatagram {
		return 0, errors.ErrUnsupported
	}
	if s := p.state.Load().socket; s != nil {
		s.write(PackDatagram(netip.AddrPortFrom(udp.AddrPort().Addr().Unmap(), uint16(udp.Port)), datagram))
	}
	return len(datagram), nil
}

// Close implements net.PacketConn.
func (p *Port) Close() error {
	p.tasks.Stop()
	return nil
}

// LocalAddr is a stand-in that never changes, as QUIC needs. The real one is in the State.
func (*Port) LocalAddr() net.Addr { return &net.UDPAddr{IP: net.IPv4zero, Port: firstPort} }

// SetDeadline is not needed: Close ends a read.
func (*Port) SetDeadline(time.Time) error { return errors.ErrUnsupported }

// SetReadDeadline is as SetDeadline.
func (*Port) SetReadDeadline(time.Time) error { return errors.ErrUnsupported }

// SetWriteDeadline is as SetDeadline.
func (*Port) SetWriteDeadline(time.Time) error { return errors.ErrUnsupported }

// SetReadBuffer keeps QUIC from warning of a kernel's buffer that there is not.
func (*Port) SetReadBuffer(int) error { return nil }

// SetWriteBuffer is as SetReadBuffer.
func (*Port) SetWriteBuffer(int) error { return nil }
