//go:build !js

package serving

import (
	"crypto/subtle"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"rookery/p2p"
	"rookery/ui/internal/words"
)

// A server answers those who have the code.
type server struct {
	port   uint16
	code   string
	page   *page
	lender *p2p.Lender
	http   *http.Server
	done   sync.WaitGroup
}

func newServer(listener *net.TCPListener, code string, page *page, lender *p2p.Lender) *server {
	// The download may take minutes on a crowded Wi-Fi.
	const requestTakes, downloadTakes, maxHead = 10 * time.Second, 15 * time.Minute, 16 << 10
	s := &server{port: listener.Addr().(*net.TCPAddr).AddrPort().Port(), code: code, page: page, lender: lender}
	s.http = &http.Server{
		Handler: s, ReadTimeout: requestTakes, WriteTimeout: downloadTakes, MaxHeaderBytes: maxHead,
		ErrorLog: slog.NewLogLogger(slog.Default().Handler(), slog.LevelDebug),
	}
	s.done.Go(func() { _ = s.http.Serve(&door{TCPListener: listener, open: map[netip.Addr]int{}}) }) // until close
	return s
}

func (s *server) close() {
	_ = s.http.Close() // a download that is cut short is begun again
	s.lender.Close()
	s.done.Wait()
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Referrer-Policy", "no-referrer")
	w.Header().Set("Cache-Control", "no-store")
	// The address may have been typed, by a keyboard that adds capitals.
	code, name, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	switch {
	case subtle.ConstantTimeCompare([]byte(strings.ToLower(code)), []byte(s.code)) != 1:
		http.Error(w, words.Say("This address does not work, or no longer does. Scan the code again."), http.StatusNotFound)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		w.WriteHeader(http.StatusMethodNotAllowed)
	case name == tunnelName && r.Method == http.MethodHead:
		w.WriteHeader(http.StatusNoContent)
	case name == tunnelName:
		s.lender.ServeHTTP(w, r)
	default:
		s.page.serve(w, r, "/"+s.code, name)
	}
}

// A browser opens up to six connections while it loads, and then keeps its tunnel.
const maxPerDevice, maxDevices = 64, 2 * p2p.MaxGuests

// A door hangs up, before a byte is read, on other networks and on a device that has too many connections.
type door struct {
	*net.TCPListener
	mu   sync.Mutex
	open map[netip.Addr]int
}

func (d *door) Accept() (net.Conn, error) {
	for {
		conn, err := d.AcceptTCP()
		if err != nil {
			return nil, err
		}
		from := conn.RemoteAddr().(*net.TCPAddr).AddrPort().Addr().Unmap()
		if p2p.IsLocal(from) && d.enter(from) {
			return counted{conn, sync.OnceFunc(func() { d.leave(from) })}, nil
		}
		_ = conn.Close() // nothing was written
	}
}

func (d *door) enter(from netip.Addr) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.open[from] == maxPerDevice || d.open[from] == 0 && len(d.open) == maxDevices {
		return false
	}
	d.open[from]++
	return true
}

func (d *door) leave(from netip.Addr) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.open[from]--
	if d.open[from] == 0 {
		delete(d.open, from)
	}
}

type counted struct {
	*net.TCPConn
	leave func()
}

func (c counted) Close() error {
	c.leave()
	return c.TCPConn.Close()
}
