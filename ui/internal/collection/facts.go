package collection

import "encoding/binary"

// A fact is what a search asks of an imported game, other than its players and positions.
type fact struct {
	when    int64  // in Unix milliseconds: the day of the game in UTC, or else the time of its import
	place   uint32 // in its file
	opening uint16 // a line of the segment's openings, or 0
	game    uint8  // in the segment's Games
	score   score
	dated   bool
}

const factSize = 16

func (f fact) appendTo(b []byte) []byte {
	b = binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint64(b, uint64(f.when)), f.place)
	flags := byte(f.score)
	if f.dated {
		flags |= scores
	}
	return append(binary.BigEndian.AppendUint16(b, f.opening), f.game, flags)
}

// facts are a segment's, as they are stored.
type facts []byte

func (c facts) when(number int) int64 { return int64(binary.BigEndian.Uint64(c[number*factSize:])) }

func (c facts) of(number int) fact {
	b := c[number*factSize:][:factSize]
	return fact{
		when: c.when(number), place: binary.BigEndian.Uint32(b[8:]), opening: binary.BigEndian.Uint16(b[12:]),
		game: b[14], score: score(b[15] % scores), dated: b[15] >= scores,
	}
}
