//go:build !linux

package p2p

// probeAttachments has no second way here. No system but Android is known to refuse the first.
func probeAttachments() []attachment { return nil }
