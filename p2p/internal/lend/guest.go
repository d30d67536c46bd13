package lend

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"rookery/lockstep"
	"rookery/lockstep/canon"
	"rookery/p2p/internal/tunnel"
)

const (
	// What one guest may send, and be sent. That is some 1.4 MB a second of full datagrams.
	datagramsPerSecond, datagramBurst = 1_000, 500

	proofPatience = 10 * time.Second
	// A page that runs is heard every few seconds. One that is frozen dials again when it thaws.
	silenceLimit = 30 * time.Second
	partingTakes = 200 * time.Millisecond
)

// A guest is one tunnel.
type guest struct {
	conn   *websocket.Conn
	vet    *vetter
	socket *net.UDPConn
	port   uint16
}

func newGuest(conn *websocket.Conn, vet *vetter) *guest {
	conn.SetReadLimit(tunnel.MaxMessage)
	return &guest{conn: conn, vet: vet}
}

func (g *guest) write(ctx context.Context, message []byte) error {
	return g.conn.Write(ctx, websocket.MessageBinary, message)
}

// part says a last word.
func (g *guest) part(kind tunnel.Kind) {
	ctx, cancel := context.WithTimeout(context.Background(), partingTakes)
	defer cancel()
	if g.write(ctx, kind.With(nil)) == nil {
		// Hanging up on unread messages would reset the connection, and could lose the word.
		defer context.AfterFunc(ctx, func() { _ = g.conn.CloseNow() })()
		_ = g.conn.Close(websocket.StatusNormalClosure, "")
	}
}

var errNoProof = errors.New("the guest has not proved its key")

// identify keeps one guest from taking another's port.
func (g *guest) identify(ctx context.Context) (lockstep.Key, error) {
	ctx, cancel := context.WithTimeout(ctx, proofPatience)
	defer cancel()
	challenge := []byte(rand.Text())
	if err := g.write(ctx, tunnel.Challenge.With(challenge)); err != nil {
		return lockstep.Key{}, err
	}
	_, answer, err := g.conn.Read(ctx)
	if err != nil {
		return lockstep.Key{}, err
	}
	kind, statement := tunnel.Split(answer)
	key, signed, err := lockstep.ReadStatement[[]byte](tunnel.Topic, statement)
	if err != nil || kind != tunnel.Proof || !bytes.Equal(signed, challenge) {
		return lockstep.Key{}, errNoProof
	}
	return key, nil
}

var errSilent = errors.New("the guest has been silent")

// carry runs until either end fails, or the lending ends.
func (g *guest) carry(lending context.Context, loan tunnel.Loan) error {
	ctx, end := context.WithCancelCause(context.WithoutCancel(lending))
	var loops sync.WaitGroup
	if err := g.write(lending, tunnel.Lent.With(canon.Encode(loan))); err != nil {
		end(err)
	}
	silence := time.AfterFunc(silenceLimit, func() { end(errSilent) })
	defer silence.Stop()
	loops.Go(func() { end(g.send(ctx, silence)) })
	loops.Go(func() { end(g.receive(ctx)) })
	loops.Go(func() { end(g.beat(ctx)) })
	select {
	case <-ctx.Done():
	case <-lending.Done():
		g.part(tunnel.Farewell)
	}
	end(lending.Err())
	_ = g.socket.Close() // a later tunnel of the same key may have closed it
	loops.Wait()
	return context.Cause(ctx)
}

func (g *guest) beat(ctx context.Context) error {
	for pulse := time.Tick(tunnel.Pulse); ; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-pulse:
			if err := g.write(ctx, tunnel.Heartbeat.With(nil)); err != nil {
				return err
			}
		}
	}
}

// send passes the guest's datagrams on. One that sends too fast is made to wait.
func (g *guest) send(ctx context.Context, silence *time.Timer) error {
	limiter := rate.NewLimiter(datagramsPerSecond, datagramBurst)
	for {
		_, message, err := g.conn.Read(ctx)
		if err != nil {
			return err
		}
		to, datagram, err := tunnel.UnpackDatagram(message)
		if err == nil {
			err = limiter.Wait(ctx)
		}
		if err != nil {
			return err
		}
		silence.Reset(silenceLimit)
		g.vet.pass(to, func() { _, _ = g.socket.WriteToUDPAddrPort(datagram, to) }) // UDP may lose it
	}
}

func (g *guest) receive(ctx context.Context) error {
	limiter, buffer := rate.NewLimiter(datagramsPerSecond, datagramBurst), make([]byte, 1<<16)
	for {
		n, from, err := g.socket.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return err
		}
		// Windows reports here that an earlier datagram found nobody.
		if err != nil || n == 0 || n > tunnel.MaxDatagram {
			continue
		}
		message := tunnel.PackDatagram(from, buffer[:n])
		// Only what is passed counts, so a stranger's flood takes nothing from the guest.
		g.vet.pass(from, func() {
			if limiter.Allow() {
				_ = g.write(ctx, message) // the heartbeat finds a dead tunnel
			}
		})
	}
}
