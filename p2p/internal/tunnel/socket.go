//go:build !js

package tunnel

import (
	"context"
	"net/http"

	"github.com/coder/websocket"
)

// A nativeSocket lets a guest run outside a browser, as in tests and benchmarks.
type nativeSocket struct {
	ctx  context.Context
	conn *websocket.Conn
}

func dial(ctx context.Context, url string) (socket, error) {
	// The desktop is on this network, so no proxy of the environment's is asked.
	direct := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	conn, response, err := websocket.Dial(ctx, url, &websocket.DialOptions{HTTPClient: direct})
	switch {
	case err == nil:
		return nativeSocket{ctx, conn}, nil
	case response != nil && response.StatusCode == http.StatusNotFound:
		return nil, ErrOldCode
	}
	return nil, ErrUnreached
}

func (s nativeSocket) read(ctx context.Context) ([]byte, error) {
	_, data, err := s.conn.Read(ctx)
	return data, err
}

func (s nativeSocket) write(data []byte) { _ = s.conn.Write(s.ctx, websocket.MessageBinary, data) }
func (s nativeSocket) close()            { _ = s.conn.CloseNow() }
