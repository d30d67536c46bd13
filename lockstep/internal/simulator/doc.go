// Package simulator plays matches between two honest homes while their link, disks and clocks fail, all from one seed.
// It runs the real driver and the real match file, and sees only what leaves them. It is all tests: see
// docs/dev/simulator.md.
package simulator
