//go:build !js

package serving

import (
	"embed"
	"encoding/binary"
	"errors"
	"fmt"
	"html"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path"
	"strings"
	"time"

	"rookery/engine/message"
	"rookery/p2p"
	"rookery/ui/internal/words"
)

// make page fills the folder built.
//
//go:embed page
var files embed.FS

func embedded() fs.FS {
	page, _ := fs.Sub(files, "page") // the name is a valid one
	return page
}

// The window as WebAssembly, in the two parts that the command split makes.
const code, memory = "built/code.gz", "built/memory.gz"

// ErrNoPage is what a bare go build gives.
var ErrNoPage = message.Errorf("this program was built without the page for phones: run make page, and build it again")

func contentType(name string) string {
	if name == code {
		return "application/wasm"
	}
	return map[string]string{
		".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".gz": "application/octet-stream",
	}[path.Ext(name)]
}

// A page is the files that a browser gets.
type page struct {
	files        fs.FS
	index        string
	room         p2p.Room
	code, memory trailer
	results      func() []byte
}

// A trailer is the end of a gzip file, and describes what was compressed.
type trailer struct{ Checksum, Size uint32 }

func (t *trailer) read(files fs.FS, name string) error {
	file, err := files.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = file.(io.Seeker).Seek(-int64(binary.Size(t)), io.SeekEnd)
	return errors.Join(err, binary.Read(file, binary.LittleEndian, t))
}

func newPage(files fs.FS, room p2p.Room) (*page, error) {
	index, err := fs.ReadFile(files, "index.html")
	p := &page{files: files, index: string(index), room: room}
	if errors.Join(err, p.code.read(files, code), p.memory.read(files, memory)) != nil {
		return nil, ErrNoPage
	}
	return p, nil
}

func (p *page) serve(w http.ResponseWriter, r *http.Request, base, name string) {
	if name == "" {
		p.serveIndex(w, r, base)
		return
	}
	if strings.EqualFold(name, resultsName) {
		p.serveResults(w)
		return
	}
	file, err := p.files.Open(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer file.Close()
	content, isFile := file.(io.ReadSeeker)
	if !isFile || contentType(name) == "" {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentType(name))
	if name == code || name == memory {
		// Every browser takes gzip. The page asks for it by its checksum.
		w.Header().Set("Content-Encoding", "gzip")
		w.Header().Set("Cache-Control", "max-age=31536000, immutable")
	}
	http.ServeContent(w, r, name, time.Time{}, content)
}

func (p *page) serveResults(w http.ResponseWriter) {
	results := p.results()
	if results == nil {
		w.Header().Set("Refresh", "10")
		http.Error(w, words.Say("No tournament is being shown here yet."), http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'")
	_, _ = w.Write(results) // the page reloads itself
}

func (p *page) serveIndex(w http.ResponseWriter, r *http.Request, base string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	// Safari before 15.4 does not count a WebSocket as 'self'.
	w.Header().Set("Content-Security-Policy", "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src data:; "+
		"connect-src 'self' ws://"+r.Host+"; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
	values := texts()
	values["base"], values["room"], values["size"] = base, string(p.room), fmt.Sprint(p.memory.Size)
	values["code"] = fmt.Sprintf("%s/%s?%08x", base, code, p.code.Checksum)
	values["memory"] = fmt.Sprintf("%s/%s?%08x", base, memory, p.memory.Checksum)
	// The page has places only in text and in quoted attributes.
	_, _ = io.WriteString(w, os.Expand(p.index, func(name string) string { return html.EscapeString(values[name]) }))
}

// texts are the few that the page shows by itself, around the window.
func texts() map[string]string {
	return map[string]string{
		"language": string(words.Spoken()), "name": words.Say("Your name"), "join": words.Say("Join"),
		"loading": words.Say("Loading…"),
		"reload":  words.Say("Reload"), "close": words.Say("Close"), "here": words.Say("Use it here"),
		"moved":   words.Say("Rookery is open in another tab."),
		"crashed": words.Say("Rookery has stopped. Your matches are saved, and go on when you reload."),
		"failed": words.Say(
			"Rookery could not be loaded. Check that this device is still on the Wi-Fi of the computer that shows the code."),
		"unstored": words.Say("This browser will not let Rookery store your moves. Allow this site to store data."),
		"unfit":    words.Say("Rookery needs JavaScript, WebAssembly and WebGL. Try another browser, or a newer one."),
		"paste":    words.Say("Press and hold in the box, and choose Paste."),
		"copy":     words.Say("Press and hold in the box, and choose Copy."),
	}
}
