package dialogs

import (
	"io"

	"rookery/ui/window/internal/browser"
)

// OpenFile lets the player choose a file.
func (d Dialogs) OpenFile(chosen func(File)) {
	choice := browser.Page().Call("choose")
	// Nothing waits for this: some browsers never say that the choice was cancelled.
	go func() {
		file, err := browser.Await(choice)
		if err != nil || file.IsNull() {
			return
		}
		open := func() (io.ReadCloser, error) {
			return io.NopCloser(io.NewSectionReader(browser.Blob{Value: file}, 0, int64(file.Get("size").Int()))), nil
		}
		d.Thread.Post(func() { chosen(File{file.Get("name").String(), open}) })
	}()
}

// SaveAs gives data to the browser as a download.
func (Dialogs) SaveAs(name string, data []byte) {
	browser.Page().Call("save", name, browser.Array(data))
}
