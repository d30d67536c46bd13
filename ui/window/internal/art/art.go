// Package art holds the project's artwork, and draws it to bitmaps. It knows no screen and no rule.
package art

import (
	"embed"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strings"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"github.com/fyne-io/oksvg"
	"github.com/srwiley/rasterx"

	"rookery/engine"
)

//go:embed *.png *.svg covers icons pieces symbols
var files embed.FS

// Flames are an explosion's layers, from the outside in.
var Flames = [...]color.NRGBA{{0xd9, 0x3a, 0x12, 0xc0}, {0xff, 0x9c, 0x1a, 0xe0}, {0xff, 0xf2, 0xb0, 0xff}}

// Bases are each side's colour for what its pieces stand on.
var Bases = [2]color.NRGBA{engine.White: {0xf0, 0xcf, 0x92, 0xff}, engine.Black: {0x93, 0xa8, 0xc9, 0xff}}

// A piece's file is white with black outlines and grey details. Each side replaces the three.
var liveries = [2]*strings.Replacer{
	engine.White: strings.NewReplacer("#ffffff", "#fffaf0", "#000000", "#20242a", "#808080", "#20242a"),
	engine.Black: strings.NewReplacer("#ffffff", "#383d46", "#000000", "#111316", "#808080", "#d9d5ca"),
}

func file(name string) []byte {
	data, err := files.ReadFile(name)
	if err != nil {
		panic(err) // the files are part of the program
	}
	return data
}

// AppIcon is the program's icon for the desktop. It is a PNG because Fyne takes a quarter of the launch to draw the SVG.
func AppIcon() fyne.Resource { return fyne.NewStaticResource("rookery.png", file("icon.png")) }

// Logo is the program's icon for a screen.
func Logo() fyne.Resource { return fyne.NewStaticResource("rookery.svg", file("icon.svg")) }

// Icon is one of the small symbols, in the theme's text colour.
func Icon(name string) *theme.ThemedResource {
	return theme.NewThemedResource(fyne.NewStaticResource("rookery-"+name+".svg", file("icons/"+name+".svg")))
}

type sprite struct {
	file       string
	side       engine.Side
	pixels     int
	upsideDown bool
}

// Drawing an SVG is slow, so each piece is drawn once for each size.
var sprites = struct {
	sync.Mutex
	drawn map[sprite]*image.RGBA
}{drawn: map[sprite]*image.RGBA{}}

// maxSprites bounds the cache while a window is dragged through many sizes.
const maxSprites = 256

// A Figure is a piece by the name of its drawing: pawn, knight, bishop, rook, queen, king or helgi.
type Figure struct {
	Side engine.Side
	Name string
}

// Piece is a figure as a square bitmap, which must not be changed.
func Piece(figure Figure, pixels int, upsideDown bool) *image.RGBA {
	return Current().Set.piece(figure, pixels, upsideDown)
}

func (s Set) piece(figure Figure, pixels int, upsideDown bool) *image.RGBA {
	return sprite{"pieces/" + s.Name + "/" + figure.Name, figure.Side, max(pixels, 1), upsideDown}.bitmap()
}

// Symbol is one of the things in ladder chess, in a side's colours if it has any. The bitmap must not be changed.
func Symbol(name string, side engine.Side, pixels int) *image.RGBA {
	return sprite{"symbols/" + name, side, max(pixels, 1), false}.bitmap()
}

func (key sprite) bitmap() *image.RGBA {
	return cached(key, func() *image.RGBA {
		bitmap := rasterise(liveries[key.side].Replace(string(file(key.file+".svg"))), key.pixels)
		if key.upsideDown {
			slices.Reverse(bitmap.Pix)
			for pixel := range slices.Chunk(bitmap.Pix, 4) {
				slices.Reverse(pixel)
			}
		}
		return bitmap
	})
}

// cached holds no lock while it draws, as a cover is made of other sprites.
func cached(key sprite, draw func() *image.RGBA) *image.RGBA {
	sprites.Lock()
	bitmap := sprites.drawn[key]
	sprites.Unlock()
	if bitmap != nil {
		return bitmap
	}
	bitmap = draw()
	sprites.Lock()
	defer sprites.Unlock()
	if len(sprites.drawn) == maxSprites {
		clear(sprites.drawn)
	}
	sprites.drawn[key] = bitmap
	return bitmap
}

func rasterise(svg string, pixels int) *image.RGBA {
	icon, err := oksvg.ReadIconStream(strings.NewReader(svg), oksvg.StrictErrorMode)
	if err != nil {
		panic(err)
	}
	icon.SetTarget(0, 0, float64(pixels), float64(pixels))
	// oksvg scales the paths but not the width of their strokes.
	for i := range icon.SVGPaths {
		icon.SVGPaths[i].LineWidth *= float64(pixels) / icon.ViewBox.W
	}
	bitmap := image.NewRGBA(image.Rect(0, 0, pixels, pixels))
	icon.Draw(rasterx.NewDasher(pixels, pixels, rasterx.NewScannerGV(pixels, pixels, bitmap, bitmap.Bounds())), 1)
	return bitmap
}

// Squares is an empty board with a pixel for each square. The bitmap must not be changed.
func Squares() *image.RGBA {
	board := Current().Board
	return cached(sprite{file: "boards/" + board.Name}, func() *image.RGBA { return board.squares(8, 8) })
}

// squares has a light one at the top left.
func (b Board) squares(count, pixels int) *image.RGBA {
	bitmap := image.NewRGBA(image.Rect(0, 0, pixels, pixels))
	for i := range count * count {
		x, y := i%count, i/count
		cell := image.Rect(x*pixels/count, y*pixels/count, (x+1)*pixels/count, (y+1)*pixels/count)
		draw.Draw(bitmap, cell, image.NewUniform([]color.Color{b.Light, b.Dark}[(x+y)%2]), image.Point{}, draw.Src)
	}
	return bitmap
}
