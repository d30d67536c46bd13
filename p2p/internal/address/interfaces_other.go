//go:build !linux

package address

// probeInterfaces has no second way here. No system but Android is known to refuse the first.
func probeInterfaces() []Interface { return nil }
