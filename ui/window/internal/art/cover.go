package art

import (
	"image"
	"image/color"
	"image/draw"
	"path"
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

// Cover pictures a game on three by three squares. The bitmap must not be changed.
func Cover(game string, pixels int) *image.RGBA {
	style := Current()
	key := sprite{file: path.Join("covers", game, style.Board.Name, style.Set.Name), pixels: max(pixels, 1)}
	return cached(key, func() *image.RGBA {
		bitmap := style.Board.squares(3, key.pixels)
		if drawing, err := files.ReadFile("covers/" + game + ".svg"); err == nil {
			over(bitmap, rasterise(string(drawing), key.pixels), image.Point{})
		}
		style.setUp(bitmap, coverPieces[game])
		if game == "flick" {
			over(bitmap, Piece(Figure{engine.White, "pawn"}, pixels/3, false), image.Pt(16, 47).Mul(pixels).Div(100))
		}
		return bitmap
	})
}

// Sample shows a style on two by two squares.
func (s Style) Sample(pixels int) *image.RGBA {
	bitmap := s.Board.squares(2, max(pixels, 1))
	s.setUp(bitmap, "nk QP")
	return bitmap
}

func (s Style) setUp(bitmap *image.RGBA, diagram string) {
	ranks, side := strings.Fields(diagram), bitmap.Bounds().Dx()
	for y, rank := range ranks {
		for x, letter := range rank {
			at, pixels := image.Pt(x, y).Mul(side).Div(len(ranks)), side/len(ranks)
			if i := strings.IndexRune("PNBRQKpnbrqk", letter); i >= 0 {
				over(bitmap, s.Set.piece(Figure{engine.Side(i / 6), coverFigures[i%6]}, pixels, false), at)
			} else if name := coverSymbols[letter]; name != "" {
				over(bitmap, Symbol(name, engine.White, pixels), at)
			}
		}
	}
}

func over(bitmap, part *image.RGBA, at image.Point) {
	draw.Draw(bitmap, part.Bounds().Add(at), part, image.Point{}, draw.Over)
}

// Chequers is a finish line, with a pixel for each of its squares.
func Chequers(width, height int) *image.RGBA {
	bitmap := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		bitmap.Set(i%width, i/width, []color.Color{color.White, color.NRGBA{0x20, 0x24, 0x2a, 0xff}}[(i%width+i/width)%2])
	}
	return bitmap
}
