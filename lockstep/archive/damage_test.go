package archive

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"rookery/lockstep"
	"rookery/lockstep/internal/matchfile"
)

func TestAnyOneFlippedBitIsFoundAndNeverPassesForALaterVersion(t *testing.T) {
	_, data, _ := written(t)
	want, _, err := matchfile.Parse(data)
	check(t, err)
	for bit := range 8 * len(data) {
		damaged := slices.Clone(data)
		damaged[bit/8] ^= 1 << (bit % 8)
		if _, _, err := matchfile.Parse(damaged); err == nil || errors.Is(err, lockstep.ErrUnsupported) {
			t.Fatalf("bit %d: %v", bit, err)
		}
		if got, whole := matchfile.Salvage(damaged); !whole || !reflect.DeepEqual(got, want) {
			t.Fatalf("bit %d gives %q", bit, got.Items)
		}
	}
}

func TestTheFramesRoundWorseDamageAreSalvagedAndTheLossIsKnown(t *testing.T) {
	_, data, last := written(t)
	copy(data[last-12:], "garbage")
	if got, whole := matchfile.Salvage(data); whole ||
		!reflect.DeepEqual(got, Stored{Items: items("terms", "two", "three"), Details: Details{Network: "lan"}}) {
		t.Errorf("%q, whole: %v", got.Items, whole)
	}
	if got, whole := matchfile.Salvage(nil); whole || got.Items != nil {
		t.Error("an empty file is whole")
	}
}

func FuzzSalvage(f *testing.F) {
	_, data, _ := written(f)
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		got, _ := matchfile.Salvage(data)
		if want, _, err := matchfile.Parse(data); err == nil && len(got.Items) < len(want.Items) {
			t.Fatalf("a sound file gives %d items of %d", len(got.Items), len(want.Items))
		}
	})
}
