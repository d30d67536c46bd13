package art

import (
	"image"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
)

// Warning is the sign on an exposed king.
func Warning(pixels int) *image.RGBA { return rasterise(string(file("warning.svg")), max(pixels, 1)) }

// Tilted turns a square bitmap clockwise about its centre, because Fyne cannot. The result is larger, to hold a piece's
// corners.
func Tilted(upright *image.RGBA, radians float64) *image.RGBA {
	side := upright.Bounds().Dx()
	margin := side / 10
	tilted := image.NewRGBA(image.Rect(0, 0, side+2*margin, side+2*margin))
	sin, cos := math.Sincos(radians)
	from := float64(side) / 2
	to := from + float64(margin)
	draw.ApproxBiLinear.Transform(tilted, f64.Aff3{cos, -sin, to - from*(cos-sin), sin, cos, to - from*(sin+cos)},
		upright, upright.Bounds(), draw.Src, nil)
	return tilted
}
