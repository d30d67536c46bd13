package p2p

import (
	"errors"
	"fmt"

	"rookery/lockstep"
)

// ErrRefused marks what one side has turned down. It is final, unlike a failure of the connection.
var ErrRefused = errors.New("refused")

// A Refusal is a reason as it travels. The receiver puts it in its own words, so no stranger's text is shown.
type Refusal uint16

// The refusals. A number is never given another meaning.
const (
	Failed Refusal = iota + 1
	Unreadable
	NeedsUpdate
	WrongClock
	CannotSave
	SeatGone
	NotPlaying
	Private
	TooManySpectators
	NoRecord
	NotAdmitted
	TournamentFull
	TournamentOver
	BadRecord
)

var refusalWords = map[Refusal]string{
	Failed:            "something went wrong there",
	Unreadable:        "the request was unreadable",
	NeedsUpdate:       "the two run different versions of Rookery, and the older must be updated",
	WrongClock:        "one device's clock is wrong by more than a day",
	CannotSave:        "that device could not save it",
	SeatGone:          "that seat has been taken or withdrawn",
	NotPlaying:        "that match is not being played",
	Private:           "that match is private",
	TooManySpectators: "that player has too many spectators",
	NoRecord:          "that player holds no such match of yours",
	NotAdmitted:       "you cannot enter this tournament",
	TournamentFull:    "the tournament is full",
	TournamentOver:    "the tournament is over",
	BadRecord:         "the record is not that of one of your games in this tournament",
}

func (r Refusal) Error() string {
	if words, known := refusalWords[r]; known {
		return words
	}
	return fmt.Sprintf("the reason, number %d, is one that only a later version of Rookery knows", uint16(r))
}

// Is makes every refusal an ErrRefused.
func (Refusal) Is(target error) bool { return target == ErrRefused }

// RefusalOf is what a peer is told of an error.
func RefusalOf(err error) Refusal {
	if r, coded := errors.AsType[Refusal](err); coded {
		return r
	}
	switch {
	case errors.Is(err, lockstep.ErrUnsupported):
		return NeedsUpdate
	case errors.Is(err, lockstep.ErrWrongClock):
		return WrongClock
	}
	return Failed
}

// An ownRefusal is this side's, with its whole cause.
type ownRefusal struct{ error }

func (ownRefusal) Is(target error) bool { return target == ErrRefused }
