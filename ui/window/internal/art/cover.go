package art

import (
	"image"
	"image/color"
	"image/draw"
	"strings"

	"rookery/engine"
)

// coverPieces holds three ranks of three for each game. It may also have a drawing in covers/, which goes under them.
var coverPieces = map[string]string{
	"standard":      "... PPP BNR",
	"chess960":      "... PPP NRK",
	"flick":         "..k ... ...",
	"tavreli":       ".Q. ..n ...",
	"crazyhouse":    "N.k ... ..p",
	"atomic":        "..k ... N..",
	"kingofthehill": "... .K. ...",
	"threecheck":    "... ... Q.k",
	"antichess":     "..r ... K..",
	"horde":         ".k. PPP PPP",
	"racingkings":   "... K.. ..k",
	"escape":        "..G #.. .K.",
	"hunt":          "..k ... B.#",
	"siege":         ".CC .RC #..",
	"flag":          "..F #.. .N.",
	"classic5":      "q.A ... T.K",
}

var coverFigures = [...]string{"pawn", "knight", "bishop", "rook", "queen", "king"}

// coverSymbols are the other letters in coverPieces.
var coverSymbols = map[rune]string{'#': "ladder", 'G': "gate", 'C': "keep", 'F': "flag", 'A': "airstrike", 'T': "tank"}

// Cover pictures a game on three by three squares.
func Cover(game string, pixelsEach int) *image.RGBA {
	const count = 3
	bitmap, side := Squares(count, pixelsEach), count*pixelsEach
	over := func(part *image.RGBA, at image.Point) {
		draw.Draw(bitmap, part.Bounds().Add(at), part, image.Point{}, draw.Over)
	}
	if drawing, err := files.ReadFile("covers/" + game + ".svg"); err == nil {
		over(rasterise(string(drawing), side), image.Point{})
	}
	for y, rank := range strings.Fields(coverPieces[game]) {
		for x, letter := range rank {
			if i := strings.IndexRune("PNBRQKpnbrqk", letter); i >= 0 {
				over(Piece(Figure{engine.Side(i / 6), coverFigures[i%6]}, pixelsEach, false), image.Pt(x, y).Mul(pixelsEach))
			} else if name := coverSymbols[letter]; name != "" {
				over(Symbol(name, engine.White, pixelsEach), image.Pt(x, y).Mul(pixelsEach))
			}
		}
	}
	if game == "flick" {
		over(Piece(Figure{engine.White, "pawn"}, pixelsEach, false), image.Pt(16, 47).Mul(side).Div(100))
	}
	return bitmap
}

// Chequers is a finish line, with a pixel for each of its squares.
func Chequers(width, height int) *image.RGBA {
	bitmap := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		bitmap.Set(i%width, i/width, []color.Color{color.White, color.NRGBA{0x20, 0x24, 0x2a, 0xff}}[(i%width+i/width)%2])
	}
	return bitmap
}
