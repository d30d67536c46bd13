//go:build !js

package dialogs

import (
	"errors"
	"io"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"
)

// FileAt is the file at a place that the system's chooser has named.
func FileAt(place fyne.URI) File {
	return File{place.Name(), func() (io.ReadCloser, error) { return storage.Reader(place) }}
}

// OpenFile lets the player choose a file.
func (d Dialogs) OpenFile(chosen func(File)) {
	// A phone's own choosers call back on another thread.
	chooser := dialog.NewFileOpen(func(file fyne.URIReadCloser, err error) {
		d.Thread.Post(func() {
			if err != nil || file == nil {
				d.Report(err)
				return
			}
			_ = file.Close() // nothing was read
			chosen(FileAt(file.URI()))
		})
	}, d.Window)
	chooser.Show()
	chooser.Resize(d.Window.Canvas().Size())
}

// SaveAs lets the player choose where to write data.
func (d Dialogs) SaveAs(name string, data []byte) {
	chooser := dialog.NewFileSave(func(file fyne.URIWriteCloser, err error) {
		d.Thread.Go(func() {
			if err == nil && file != nil {
				_, err = file.Write(data)
				err = errors.Join(err, file.Close())
			}
			d.Thread.Post(func() { d.Report(err) })
		})
	}, d.Window)
	chooser.SetFileName(name)
	chooser.Show()
	chooser.Resize(d.Window.Canvas().Size())
}
