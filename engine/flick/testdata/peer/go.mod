// The benchmark's peer has a module of its own, so that it stays out of the product's.
module rookery/engine/flick/peer

go 1.26.6

require (
	github.com/ByteArena/box2d v1.0.2
	rookery v0.0.0
)

require github.com/pmezard/go-difflib v1.0.0 // indirect

replace rookery => ../../../..
