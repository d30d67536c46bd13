//go:build lab

package lab

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// The window opens at this size in the screen's corner, as there is no window manager.
const screenWidth, screenHeight = 1100, 740

// A screen is an Xvfb display whose pixels can be read from a file.
type screen struct {
	host
	env    []string
	pixels *os.File
	offset int64
}

func (h host) newScreen() *screen {
	h.Helper()
	dir := h.TempDir()
	displays++
	display := fmt.Sprint(":", displays)
	h.start(nil, "Xvfb", display, "-displayfd", "1", "-nolisten", "tcp", "-nocursor", "-noreset", "-fbdir", dir,
		"-screen", "0", fmt.Sprintf("%dx%dx24", screenWidth, screenHeight)).await(fmt.Sprintln(displays))
	file, err := os.Open(filepath.Join(dir, "Xvfb_screen0"))
	check(h, err)
	h.Cleanup(func() { _ = file.Close() })
	// In an XWD file the pixels follow the header and a table of colours.
	var header [20]uint32
	check(h, binary.Read(file, binary.BigEndian, &header))
	return &screen{h, []string{"DISPLAY=" + display}, file, int64(header[0] + 12*header[19])}
}

var displays = 100

func (s *screen) launch() *process { return s.start(s.env, built("rookery")) }

// colour is a pixel as 0xRRGGBB.
func (s *screen) colour(at image.Point) uint32 {
	var pixel [4]byte
	_, err := s.pixels.ReadAt(pixel[:], s.offset+4*int64(at.Y*screenWidth+at.X))
	check(s, err)
	return binary.LittleEndian.Uint32(pixel[:]) & 0xffffff
}

func (s *screen) awaitColour(what string, at image.Point, colours ...uint32) {
	s.Helper()
	eventually(s, what, func() bool { return slices.Contains(colours, s.colour(at)) })
}

func (s *screen) awaitFrame() {
	s.Helper()
	eventually(s, "a frame", func() bool { return s.colour(image.Pt(screenWidth-50, screenHeight-50)) != 0 })
}

func (s *screen) xdotool(format string, args ...any) {
	s.Helper()
	command(s, "env", slices.Concat(s.env, []string{"xdotool"}, strings.Fields(fmt.Sprintf(format, args...)))...)
}

// The pauses let the window see each position before the next event.
func (s *screen) click(at image.Point) {
	s.xdotool("mousemove %d %d sleep 0.1 click 1 sleep 0.1", at.X, at.Y)
}

func (s *screen) drag(from, to image.Point) {
	half := from.Add(to).Div(2)
	s.xdotool(
		"mousemove %d %d sleep 0.1 mousedown 1 sleep 0.1 mousemove %d %d sleep 0.1 mousemove %d %d sleep 0.1 mouseup 1",
		from.X, from.Y, half.X, half.Y, to.X, to.Y)
}

func (s *screen) resize(size image.Point) {
	s.xdotool("search --onlyvisible --name Rookery windowsize --sync %d %d", size.X, size.Y)
}

// saveScreens puts the top left corners of screens side by side in a PNG file.
func saveScreens(path string, screens []*screen, sizes []image.Point) {
	const gap = 24
	time.Sleep(time.Second) // for the last slide to end
	picture, left := image.NewNRGBA(image.Rect(0, 0, sizes[0].X+gap+sizes[1].X, screenHeight)), 0
	for i, s := range screens {
		for n := range sizes[i].X * sizes[i].Y {
			at := image.Pt(n%sizes[i].X, n/sizes[i].X)
			rgb := s.colour(at)
			picture.SetNRGBA(left+at.X, (screenHeight-sizes[i].Y)/2+at.Y,
				color.NRGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff})
		}
		left += sizes[i].X + gap
	}
	file, err := os.Create(path)
	check(screens[0], err)
	check(screens[0], errors.Join(png.Encode(file, picture), file.Close()))
}

func (s *screen) picture(name string) {
	if *pictures != "" {
		saveScreens(filepath.Join(*pictures, name+".png"), []*screen{s}, []image.Point{wide, {}})
	}
}
