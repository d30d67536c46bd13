package tunnel

import (
	"context"
	"net"
	"strings"
	"syscall/js"
)

// A browserSocket is the page's own WebSocket. coder/websocket gives up on one with a code that browsers refuse,
// which leaves it open and holds up every later dial.
type browserSocket struct {
	js.Value
	listener js.Func
	messages chan []byte // nil for the end
}

func dial(ctx context.Context, url string) (socket, error) {
	// Browsers put off a WebSocket for longer each time that one has failed, so a request finds out first.
	if err := knock(ctx, url); err != nil {
		return nil, err
	}
	s := &browserSocket{
		Value:    js.Global().Get("WebSocket").New("ws" + strings.TrimPrefix(url, "http")),
		messages: make(chan []byte, maxWaiting),
	}
	s.listener = js.FuncOf(func(_ js.Value, event []js.Value) any {
		var data []byte
		if event[0].Get("type").String() == "message" {
			array := js.Global().Get("Uint8Array").New(event[0].Get("data"))
			data = make([]byte, array.Length())
			js.CopyBytesToGo(data, array)
		}
		select {
		case s.messages <- data:
		default: // a lost end is found by the silence
		}
		return nil
	})
	s.Set("binaryType", "arraybuffer")
	s.Set("onmessage", s.listener)
	s.Set("onclose", s.listener)
	return s, nil
}

func knock(ctx context.Context, url string) error {
	const notFound = 404
	abort, result := js.Global().Get("AbortController").New(), make(chan error, 1)
	defer context.AfterFunc(ctx, func() { abort.Call("abort") })()
	settled := js.FuncOf(func(_ js.Value, answer []js.Value) any {
		switch status := answer[0].Get("status"); {
		case status.IsUndefined():
			result <- ErrUnreached
		case status.Int() == notFound:
			result <- ErrOldCode
		default:
			result <- nil
		}
		return nil
	})
	defer settled.Release()
	options := map[string]any{"method": "HEAD", "cache": "no-store", "signal": abort.Get("signal")}
	js.Global().Call("fetch", url, options).Call("then", settled, settled)
	return <-result
}

func (s *browserSocket) read(ctx context.Context) ([]byte, error) {
	select {
	case data := <-s.messages:
		if data != nil {
			return data, nil
		}
	case <-ctx.Done():
	}
	return nil, net.ErrClosed
}

func (s *browserSocket) write(data []byte) {
	// Past this the line is stuck, and QUIC sends again what matters.
	const open, maxBuffered = 1, 1 << 20
	if s.Get("readyState").Int() == open && s.Get("bufferedAmount").Int() < maxBuffered {
		array := js.Global().Get("Uint8Array").New(len(data))
		js.CopyBytesToJS(array, data)
		s.Call("send", array)
	}
}

func (s *browserSocket) close() {
	s.Set("onmessage", nil)
	s.Set("onclose", nil)
	s.Call("close")
	s.listener.Release()
}
