package wire

import (
	"errors"

	"rookery/engine/message"
	"rookery/lockstep"
)

// ErrRefused marks what one side has turned down. It is final, unlike a failure of the connection.
var ErrRefused = errors.New("refused")

// A Refusal is a reason as it travels. The receiver puts it in its own words, so no stranger's text is shown.
type Refusal uint16 //nolint:errname // it is a code on the wire first

// The refusals. A number is never given another meaning.
const (
	ErrFailed Refusal = iota + 1
	ErrUnreadable
	ErrNeedsUpdate
	ErrWrongClock
	ErrCannotSave
	ErrSeatGone
	ErrNotPlaying
	ErrPrivate
	ErrTooManySpectators
	ErrNoRecord
	ErrNotAdmitted
	ErrTournamentFull
	ErrTournamentOver
	ErrBadRecord
	ErrNoMailbox
	ErrUnknownAddressee
	ErrLetterTooLarge
	ErrTooManyLetters
	ErrTooMuchMail
	ErrMailboxFull
	ErrEntryClosed
	ErrPlaceMoved
)

var refusalWords = map[Refusal]message.Message{
	ErrFailed:            message.New("something went wrong there"),
	ErrUnreadable:        message.New("the request was unreadable"),
	ErrNeedsUpdate:       message.New("the two run different versions of Rookery, and the older must be updated"),
	ErrWrongClock:        message.New("one device's clock is wrong by more than a day"),
	ErrCannotSave:        message.New("that device could not save it"),
	ErrSeatGone:          message.New("that seat has been taken or withdrawn"),
	ErrNotPlaying:        message.New("that match is not being played"),
	ErrPrivate:           message.New("that match is private"),
	ErrTooManySpectators: message.New("that player has too many spectators"),
	ErrNoRecord:          message.New("that player holds no such match of yours"),
	ErrNotAdmitted:       message.New("you cannot enter this tournament"),
	ErrTournamentFull:    message.New("the tournament is full"),
	ErrTournamentOver:    message.New("the tournament is over"),
	ErrBadRecord:         message.New("the record is not that of one of your games in this tournament"),
	ErrNoMailbox:         message.New("that device holds no mail for you"),
	ErrUnknownAddressee:  message.New("that mailbox holds no mail for that player"),
	ErrLetterTooLarge:    message.New("the letter is too large for a mailbox"),
	ErrTooManyLetters:    message.New("you have left too many letters at that mailbox"),
	ErrTooMuchMail:       message.New("your letters take up too much room at that mailbox"),
	ErrMailboxFull:       message.New("that mailbox is full"),
	ErrEntryClosed:       message.New("a knockout takes no more players once it has started"),
	ErrPlaceMoved:        message.New("your place has moved to another device"),
}

func (r Refusal) Error() string { return r.Message().String() }

// Message puts the reason in words.
func (r Refusal) Message() message.Message {
	if words, known := refusalWords[r]; known {
		return words
	}
	return message.New("the reason, number %d, is one that only a later version of Rookery knows", uint16(r))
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
		return ErrNeedsUpdate
	case errors.Is(err, lockstep.ErrWrongClock):
		return ErrWrongClock
	}
	return ErrFailed
}
