package flick

import (
	"sort"
	"time"
)

// A Film is a shot as the simulation ran it, for a screen to play back.
type Film struct {
	Hits   []Hit
	frames []frame
}

// Between two frames every piece moves straight at one speed.
type frame struct {
	time   time.Duration
	places [NoPiece]Point
}

// Film runs the shot again and records it. A step does not hold its film, because most are never watched.
func (s Shot) Film() *Film {
	var f flight
	f.start(s.Before, s.Striker, s.Angle)
	film := &Film{frames: []frame{{places: s.Before.at}}}
	for !f.world.Still() {
		if contact, touched := f.world.Step(); touched {
			film.Hits = append(film.Hits, f.judge(contact))
		}
		if now := f.world.Elapsed().Duration(); now > film.Length() {
			next := frame{time: now}
			for id := range NoPiece {
				next.places[id] = f.at(id)
			}
			film.frames = append(film.frames, next)
		}
	}
	return film
}

// Length is how long the board takes to come to rest.
func (f *Film) Length() time.Duration { return f.frames[len(f.frames)-1].time }

// Places gives every piece's place at a time. A piece that has vanished stays where it did so.
func (f *Film) Places(at time.Duration) [NoPiece]Point {
	i := sort.Search(len(f.frames), func(i int) bool { return f.frames[i].time > at })
	if i == 0 || i == len(f.frames) {
		return f.frames[max(0, i-1)].places
	}
	from, to := &f.frames[i-1], &f.frames[i]
	part, whole := Length(at-from.time), Length(to.time-from.time)
	places := from.places
	for id := range places {
		way := to.places[id].Sub(places[id])
		places[id].X += way.X * part / whole
		places[id].Y += way.Y * part / whole
	}
	return places
}
