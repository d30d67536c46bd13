package collection

import (
	"cmp"
	"encoding/binary"
	"iter"
	"slices"

	"rookery/engine"
)

// A place is a position in one of the games, in 48 bits. Among the positions of 100,000 games, one search in 35 million
// finds a stranger.
type place uint64

const placeBits = 48

func placeOf(game engine.PositionKey, position engine.PositionKey) place {
	return place(game.With(uint64(position)) >> (64 - placeBits))
}

func saltOf(game string) engine.PositionKey { return engine.PositionKey(0).WithText(game) }

// chunk spreads places evenly, in their order.
func (p place) chunk(chunks int) int {
	return int(uint64(p) >> (placeBits - 32) * uint64(chunks) >> 32)
}

// A posting says that a game came to a place, and what was played there.
type posting struct {
	place place
	// play is the action's number, or 0 where the game ends, times the number of scores, plus the game's score.
	play uint32
	game uint32
}

// postingsInChunk lets several chunks share a page, with little left over.
const postingsInChunk = 48

// numberSize is the bytes of a game's number.
const numberSize = 3

// chunksOf sorts postings, and writes those that differ only in their game as one group: the place, the play, a count
// and the games. So the explorer adds counts up, and never looks at a game.
func chunksOf(postings []posting) [][]byte {
	// Dealing them out first leaves only short sorts.
	starts := make([]int, len(postings)/postingsInChunk+2)
	chunks := make([][]byte, len(starts)-1)
	for _, p := range postings {
		starts[p.place.chunk(len(chunks))+1]++
	}
	for i := range chunks {
		starts[i+1] += starts[i]
	}
	next := slices.Clone(starts)
	for i := range chunks {
		for next[i] < starts[i+1] {
			home := postings[next[i]].place.chunk(len(chunks))
			postings[next[i]], postings[next[home]] = postings[next[home]], postings[next[i]]
			next[home]++
		}
		chunks[i] = encodeChunk(postings[starts[i]:starts[i+1]])
	}
	return chunks
}

func encodeChunk(postings []posting) []byte {
	slices.SortFunc(postings, func(a, b posting) int {
		if a.place != b.place {
			return cmp.Compare(a.place, b.place)
		}
		return cmp.Or(cmp.Compare(a.play, b.play), cmp.Compare(a.game, b.game))
	})
	const usualSize = 12
	chunk := make([]byte, 0, usualSize*len(postings))
	for postings = slices.Compact(postings); len(postings) > 0; {
		first, count := postings[0], 1
		for count < len(postings) && postings[count].place == first.place && postings[count].play == first.play {
			count++
		}
		chunk = binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint16(chunk, uint16(first.place>>32)), uint32(first.place))
		chunk = binary.AppendUvarint(binary.AppendUvarint(chunk, uint64(first.play)), uint64(count))
		for _, p := range postings[:count] {
			chunk = append(chunk, byte(p.game>>16), byte(p.game>>8), byte(p.game))
		}
		postings = postings[count:]
	}
	return chunk
}

// A group is the games that came to one place, went on alike, and ended alike.
type group struct {
	action  int
	score   score
	numbers []byte
}

func (g group) count() int { return len(g.numbers) / numberSize }

func (g group) number(i int) int {
	b := g.numbers[i*numberSize:]
	return int(b[0])<<16 | int(b[1])<<8 | int(b[2])
}

// groupsAt reads a chunk as far as it makes sense.
func groupsAt(chunk []byte, wanted place) iter.Seq[group] {
	return func(yield func(group) bool) {
		for rest := chunk; len(rest) > placeBits/8; {
			at := place(binary.BigEndian.Uint16(rest))<<32 | place(binary.BigEndian.Uint32(rest[2:]))
			rest = rest[placeBits/8:]
			play, playSize := binary.Uvarint(rest)
			if at > wanted || playSize <= 0 {
				return
			}
			count, countSize := binary.Uvarint(rest[playSize:])
			rest = rest[playSize+max(countSize, 0):]
			if countSize <= 0 || count > uint64(len(rest)/numberSize) {
				return
			}
			if at == wanted && !yield(group{int(play / scores), score(play % scores), rest[:count*numberSize]}) {
				return
			}
			rest = rest[count*numberSize:]
		}
	}
}
