package ratings

import (
	"slices"
	"testing"
	"time"

	"rookery/lockstep/rating"
)

func TestARatingIsPlacedByTheCalendarUnlessAllItsMatchesAreOfOneSitting(t *testing.T) {
	var history []rating.Point
	for i, day := range []int{1, 1, 2, 2, 5} {
		history = append(history,
			rating.Point{Date: time.Date(2026, 6, day, 12, 0, 0, 0, time.Local), Rating: rating.Rating{Value: float64(i)}})
	}
	if values, places := overTime(history); !slices.Equal(values, []float64{1500, 1, 3, 4}) ||
		!slices.Equal(places, []float64{0, 0, 0.25, 1}) {
		t.Error(values, places)
	}
	if values, places := overTime(history[:2]); !slices.Equal(values, []float64{1500, 0, 1}) ||
		!slices.Equal(places, []float64{0, 0.5, 1}) {
		t.Error(values, places)
	}
}
