// Package arena measures the computer player: against its own other levels, against outside engines, and against the clock.
// It holds only tests and benchmarks.
package arena
