// Package sound synthesizes the window's sounds and plays them. With no device it is silent.
package sound

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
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
	Blast
	Flick  // a shot leaves
	Knock  // two pieces meet
	Bump   // a piece meets the rim
	Topple // a piece falls over
	Wound  // a king is damaged
	Laser
	Pickup
	Radio // a call goes out
	Aircraft
	Tank
	Explosion
)

// A Force is how hard a sound is struck, from 0 to Full. A soft one is quieter, lower and duller.
type Force float64

// Full is the force of every sound that is not a hit.
const Full Force = 1

type note struct {
	sound  Sound
	force  Force
	volume float64 // from 0 to 1
}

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
	Blast: {
		{0, 52, 0.130, 0.36}, {0, 87, 0.090, 0.2}, {0, 131, 0.060, 0.14},
		{0.004, 293, 0.030, 0.12}, {0, 1130, 0.008, 0.12}, {0.05, 67, 0.110, 0.15},
	},
	Flick:     {{0, 140, 0.030, 0.35}, {0.004, 330, 0.018, 0.25}, {0.010, 760, 0.008, 0.12}},
	Knock:     {{0, 420, 0.016, 0.35}, {0, 1180, 0.009, 0.3}, {0, 2750, 0.004, 0.25}},
	Bump:      {{0, 120, 0.030, 0.5}, {0, 290, 0.012, 0.2}},
	Topple:    {{0.14, 520, 0.008, 0.2}, {0.22, 480, 0.007, 0.13}, {0.27, 450, 0.006, 0.08}},
	Wound:     {{0, 98, 0.090, 0.4}, {0, 311, 0.130, 0.2}, {0, 440, 0.110, 0.14}, {0, 1250, 0.030, 0.1}},
	Laser:     {{0.16, 150, 0.040, 0.3}},
	Pickup:    {{0, 210, 0.022, 0.35}, {0.05, 784, 0.040, 0.18}, {0.10, 1047, 0.040, 0.18}, {0.15, 1568, 0.060, 0.15}},
	Radio:     {{0.02, 1760, 0.020, 0.2}, {0.36, 1320, 0.020, 0.2}},
	Explosion: {{0, 48, 0.160, 0.35}, {0.02, 73, 0.100, 0.2}},
}

// A drone swells and fades. It is a tone that glides between two pitches, and noise that is dulled above a third.
type drone struct {
	length        float64 // in seconds
	from, to      float64 // in hertz
	tone, noise   float64 // volumes
	cutoff, throb float64 // in hertz
	peak          float64 // the share of its length after which it is loudest
}

var drones = map[Sound][]drone{
	Laser:    {{length: 0.24, from: 2400, to: 260, tone: 0.25, peak: 0.03}},
	Radio:    {{length: 0.38, from: 310, to: 250, tone: 0.08, noise: 0.25, cutoff: 3200, throb: 13, peak: 0.4}},
	Aircraft: {{length: 1.8, from: 132, to: 84, tone: 0.2, noise: 0.9, cutoff: 420, throb: 27, peak: 0.45}},
	Tank: {
		{length: 1.7, from: 46, to: 62, tone: 0.25, noise: 1.2, cutoff: 190, throb: 11, peak: 0.25},
		{length: 1.6, noise: 0.07, cutoff: 4000, throb: 7, peak: 0.3},
	},
	Explosion: {{length: 0.8, noise: 1.1, cutoff: 520, peak: 0.01}},
}

func (d drone) addTo(levels []float64) {
	hiss := rand.New(rand.NewPCG(uint64(d.cutoff), 0))
	var phase, dulled float64
	for i := range int(d.length * sampleRate) {
		share := float64(i) / sampleRate / d.length
		phase += 2 * math.Pi * (d.from + (d.to-d.from)*share) / sampleRate
		dulled += (2*hiss.Float64() - 1 - dulled) * (1 - math.Exp(-2*math.Pi*d.cutoff/sampleRate))
		swell := min(share/d.peak, (1-share)/(1-d.peak))
		throb := 0.7 + 0.3*math.Cos(2*math.Pi*d.throb*share*d.length)
		// The second and third partials let a small speaker carry a low engine.
		levels[i] += swell * swell * throb *
			(d.tone*(math.Sin(phase)+0.5*math.Sin(2*phase)+0.3*math.Sin(3*phase)) + d.noise*dulled)
	}
}

// samples renders a sound as 16-bit little-endian mono.
func (n note) samples() (pcm []byte) {
	const audibleDecays, attack = 6, 0.001
	var length float64
	force, score := float64(max(0, min(n.force, Full))), slices.Clone(scores[n.sound])
	for i, k := range score {
		// The high partials need the most force to sound.
		score[i].volume *= math.Pow(force, 0.6+k.hertz/2500)
		score[i].hertz *= 0.85 + 0.15*force
		length = max(length, k.start+audibleDecays*k.decay)
	}
	for _, d := range drones[n.sound] {
		length = max(length, d.length)
	}
	levels := make([]float64, int(length*sampleRate))
	for _, d := range drones[n.sound] {
		d.addTo(levels)
	}
	for i, level := range levels {
		for _, k := range score {
			if t := float64(i)/sampleRate - k.start; t > 0 {
				level += k.volume * min(1, t/attack) * math.Exp(-t/k.decay) * math.Sin(2*math.Pi*k.hertz*t)
			}
		}
		pcm = binary.LittleEndian.AppendUint16(pcm, uint16(int16(max(-1, min(1, level))*n.volume*math.MaxInt16)))
	}
	return pcm
}

var (
	queue = make(chan note, 8)
	// The device is opened for the first sound, so a silent window never touches it.
	start = sync.OnceFunc(func() { go playAll(queue) })
)

// A Speaker plays sounds, or keeps silent.
type Speaker func(Sound, Force)

// Play plays a sound at full force.
func (speak Speaker) Play(s Sound) { speak(s, Full) }

// Play starts a sound and returns at once. Loudness is from 0 to 1, as the ear has it.
func Play(s Sound, force Force, loudness float64) {
	start()
	select {
	case queue <- note{s, force, math.Pow(min(max(loudness, 0), 1), 2)}:
	default:
	}
}
