//go:build !tune

package bot

const recording = false
