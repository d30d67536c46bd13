package window

import (
	"fyne.io/fyne/v2"

	"rookery/ui/window/internal/look"
)

// A region is a rectangle, such as the part of a column that is still free.
type region struct{ x, y, width, height float32 }

func (r region) holds(o fyne.CanvasObject) { look.Place(o, r.x, r.y, r.width, r.height) }

func (r *region) top(height, gap float32) region {
	taken := region{r.x, r.y, r.width, height}
	r.y, r.height = r.y+height+gap, r.height-height-gap
	return taken
}

func (r *region) bottom(height, gap float32) region {
	r.height -= height + gap
	return region{r.x, r.y + r.height + gap, r.width, height}
}

func (r *region) left(width, gap float32) region {
	taken := region{r.x, r.y, width, r.height}
	r.x, r.width = r.x+width+gap, r.width-width-gap
	return taken
}

func (r *region) right(width, gap float32) region {
	r.width -= width + gap
	return region{r.x + r.width + gap, r.y, width, r.height}
}

// within is the part that lies in another region.
func (r region) within(other region) region {
	x, y := max(r.x, other.x), max(r.y, other.y)
	return region{x, y, max(0, min(r.x+r.width, other.x+other.width)-x), max(0, min(r.y+r.height, other.y+other.height)-y)}
}

func (r region) overlaps(other region) bool {
	const slack = 0.5
	shared := r.within(other)
	return shared.width > slack && shared.height > slack
}
