package art

import (
	"bytes"
	"flag"
	"image"
	"image/png"
	"os"
	"testing"

	"rookery/engine"
)

var update = flag.Bool("update", false, "draw icon.png again from icon.svg")

func TestThePNGIconShowsTheSVG(t *testing.T) {
	const pixels = 512
	want := rasterise(string(file("icon.svg")), pixels)
	if *update {
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, want); err != nil || os.WriteFile("icon.png", encoded.Bytes(), 0o644) != nil {
			t.Fatal("cannot write icon.png")
		}
	}
	data, _ := os.ReadFile("icon.png")
	got, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	// Rounding differs between processors.
	const tolerance = 8 << 8
	for i := range pixels * pixels {
		_, a, _, _ := got.At(i%pixels, i/pixels).RGBA()
		_, b, _, _ := want.At(i%pixels, i/pixels).RGBA()
		if max(a, b)-min(a, b) > tolerance {
			t.Fatal("icon.png is out of date: run this test with -update")
		}
	}
}

func TestEveryPieceDiffersAtThirtyTwoPixelsAndTurnsUpsideDown(t *testing.T) {
	const pixels = 32
	seen := map[string]bool{string(image.NewRGBA(image.Rect(0, 0, pixels, pixels)).Pix): true}
	for i := range 2 * len(Sets()) {
		set, side := Sets()[i/2], engine.Side(i%2)
		for _, name := range append(coverFigures[:], "helgi") {
			piece := Figure{side, name}
			upright, turned := set.piece(piece, pixels, false), set.piece(piece, pixels, true)
			if seen[string(upright.Pix)] || upright.At(12, 27) != turned.At(19, 4) ||
				upright.At(12, 27) == upright.At(19, 4) {
				t.Errorf("%v %s", side, name)
			}
			seen[string(upright.Pix)] = true
		}
	}
}
