package engine

// A PositionKey stands for a position however it was reached, so it leaves out counters and repetitions.
// It is for looking positions up, and proves nothing: unlike a state hash, it can be forged.
type PositionKey uint64

// With mixes a word in, by SplitMix64's finaliser.
func (k PositionKey) With(word uint64) PositionKey {
	k = (k ^ PositionKey(word)) + 0x9e3779b97f4a7c15
	k = (k ^ k>>30) * 0xbf58476d1ce4e5b9
	k = (k ^ k>>27) * 0x94d049bb133111eb
	return k ^ k>>31
}

// WithText mixes each byte in.
func (k PositionKey) WithText(text string) PositionKey {
	for i := range len(text) {
		k = k.With(uint64(text[i]))
	}
	return k
}
