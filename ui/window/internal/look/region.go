package look

import (
	"fyne.io/fyne/v2"
)

// A Region is a rectangle, such as the part of a column that is still free.
type Region struct{ X, Y, Width, Height float32 }

// Rect makes a region.
func Rect(x, y, width, height float32) Region { return Region{x, y, width, height} }

// Holds puts an object in the region.
func (r Region) Holds(o fyne.CanvasObject) { Place(o, r.X, r.Y, r.Width, r.Height) }

// Top takes a part off the top, and a gap after it.
func (r *Region) Top(height, gap float32) Region {
	taken := Region{r.X, r.Y, r.Width, height}
	r.Y, r.Height = r.Y+height+gap, r.Height-height-gap
	return taken
}

// Bottom is Top from below.
func (r *Region) Bottom(height, gap float32) Region {
	r.Height -= height + gap
	return Region{r.X, r.Y + r.Height + gap, r.Width, height}
}

// Left is Top from the left.
func (r *Region) Left(width, gap float32) Region {
	taken := Region{r.X, r.Y, width, r.Height}
	r.X, r.Width = r.X+width+gap, r.Width-width-gap
	return taken
}

// Right is Top from the right.
func (r *Region) Right(width, gap float32) Region {
	r.Width -= width + gap
	return Region{r.X + r.Width + gap, r.Y, width, r.Height}
}

// Within is the part that lies in another region.
func (r Region) Within(other Region) Region {
	x, y := max(r.X, other.X), max(r.Y, other.Y)
	return Region{x, y, max(0, min(r.X+r.Width, other.X+other.Width)-x), max(0, min(r.Y+r.Height, other.Y+other.Height)-y)}
}

// Overlaps reports that two regions share more than an edge.
func (r Region) Overlaps(other Region) bool {
	const slack = 0.5
	shared := r.Within(other)
	return shared.Width > slack && shared.Height > slack
}

// Whole rounds a length down, to zero at the least.
func Whole(length float32) float32 { return float32(int(max(length, 0))) }

// SmallestWindow is the least size of whatever fills the window.
func SmallestWindow() fyne.Size { return fyne.NewSquareSize(320) }
