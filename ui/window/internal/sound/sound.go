// Package sound synthesizes the window's sounds and plays them. With no device it is silent.
package sound

import (
	"encoding/binary"
	"math"
	"sync"
)

// A Sound is one of the things that can be heard.
type Sound uint8

// The sounds.
const (
	Move Sound = iota
	Capture
	Check
	LowTime
	Notice
	End
)

const sampleRate = 44_100

// A strike is a sine that starts at once and dies away, like a tapped block or bell. Times are in seconds.
type strike struct{ start, hertz, decay, volume float64 }

var scores = [...][]strike{
	Move:    {{0, 210, 0.022, 0.45}, {0, 560, 0.010, 0.25}, {0, 1450, 0.004, 0.12}},
	Capture: {{0, 900, 0.008, 0.35}, {0, 2300, 0.005, 0.2}, {0.045, 170, 0.030, 0.5}, {0.045, 640, 0.012, 0.3}},
	Check:   {{0, 210, 0.022, 0.4}, {0.01, 988, 0.070, 0.2}, {0.07, 1319, 0.080, 0.2}},
	LowTime: {{0, 1568, 0.035, 0.3}, {0.12, 1568, 0.035, 0.3}, {0.24, 1568, 0.035, 0.3}},
	Notice:  {{0, 587, 0.090, 0.25}, {0.11, 880, 0.120, 0.25}},
	End:     {{0.10, 392, 0.150, 0.2}, {0.20, 494, 0.150, 0.2}, {0.30, 587, 0.200, 0.2}},
}

// samples renders a sound as 16-bit little-endian mono.
func (s Sound) samples() (pcm []byte) {
	const audibleDecays, attack = 6, 0.001
	var length float64
	for _, k := range scores[s] {
		length = max(length, k.start+audibleDecays*k.decay)
	}
	for i := range int(length * sampleRate) {
		var level float64
		for _, k := range scores[s] {
			if t := float64(i)/sampleRate - k.start; t > 0 {
				level += k.volume * min(1, t/attack) * math.Exp(-t/k.decay) * math.Sin(2*math.Pi*k.hertz*t)
			}
		}
		pcm = binary.LittleEndian.AppendUint16(pcm, uint16(int16(max(-1, min(1, level))*math.MaxInt16)))
	}
	return pcm
}

var (
	queue = make(chan Sound, 4)
	// The device is opened for the first sound, so a silent window never touches it.
	start = sync.OnceFunc(func() { go playAll(queue) })
)

// Play starts a sound and returns at once.
func Play(s Sound) {
	start()
	select {
	case queue <- s:
	default:
	}
}
