//go:build !tune

package bot

// Recording is for the build tag tune.
const Recording = false
