//go:build !android || !cgo

package phone

// HearMulticast does nothing, as only Android has to be asked.
func HearMulticast(bool) error { return nil }
