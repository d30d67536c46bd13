//go:build !ios || !cgo

package phone

// KeepFromBackups does nothing, as Android's manifest already allows none.
func KeepFromBackups(string) error { return nil }
