package browser

import (
	"io"
	"syscall/js"
)

// Page has what the page has been told, and its functions.
func Page() js.Value { return js.Global().Get("rookery") }

// Offer gives the page a function, which must not wait for the page.
func Offer(name string, f func(args []js.Value)) {
	Page().Get("window").Set(name, js.FuncOf(func(_ js.Value, args []js.Value) any {
		f(args)
		return nil
	}))
}

// Await waits for a promise.
func Await(promise js.Value) (result js.Value, err error) {
	done := make(chan struct{})
	settle := func(keep func(js.Value)) js.Func {
		return js.FuncOf(func(_ js.Value, args []js.Value) any {
			keep(args[0])
			close(done)
			return nil
		})
	}
	kept, broken := settle(func(v js.Value) { result = v }), settle(func(v js.Value) { err = js.Error{Value: v} })
	defer kept.Release()
	defer broken.Release()
	promise.Call("then", kept, broken)
	<-done
	return result, err
}

// Array copies bytes to the page.
func Array(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// A Blob is a file that the player has chosen.
type Blob struct{ js.Value }

// ReadAt implements io.ReaderAt.
func (b Blob) ReadAt(buffer []byte, offset int64) (int, error) {
	part, err := Await(b.Call("slice", offset, offset+int64(len(buffer))).Call("arrayBuffer"))
	if err != nil {
		return 0, err
	}
	n := js.CopyBytesToGo(buffer, js.Global().Get("Uint8Array").New(part))
	if n < len(buffer) {
		return n, io.EOF
	}
	return n, nil
}
