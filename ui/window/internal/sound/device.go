//go:build !ci && !js

package sound

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/ebitengine/oto/v3"
)

// restAfter outlasts every sound. The mixer is then stopped, because it takes processor time even for silence.
const restAfter = 3 * time.Second

func playAll(sounds <-chan note) {
	if !mayHaveDevice() {
		return
	}
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: sampleRate, ChannelCount: 1, Format: oto.FormatSignedInt16LE, BufferSize: 40 * time.Millisecond,
	})
	if err != nil {
		return
	}
	<-ready
	var playing []*oto.Player // held, because a player that is collected falls silent
	var rest <-chan time.Time
	// A missing device shows only in Err, once the context is ready.
	for device.Err() == nil && err == nil {
		select {
		case s := <-sounds:
			err = device.Resume()
			player := device.NewPlayer(bytes.NewReader(s.samples()))
			player.Play()
			playing = append(slices.DeleteFunc(playing, func(p *oto.Player) bool { return !p.IsPlaying() }), player)
			rest = time.After(restAfter)
		case <-rest:
			playing, err = nil, device.Suspend()
		}
	}
}

// mayHaveDevice spares a Linux machine with no sound the pages of errors that ALSA would print.
func mayHaveDevice() bool {
	if runtime.GOOS != "linux" || os.Getenv("PULSE_SERVER") != "" {
		return true
	}
	run := os.Getenv("XDG_RUNTIME_DIR")
	return slices.ContainsFunc(
		[]string{"/dev/snd", filepath.Join(run, "pulse"), filepath.Join(run, "pipewire-0")}, func(path string) bool {
			_, err := os.Stat(path)
			return err == nil
		})
}
