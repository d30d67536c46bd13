package post

import (
	"errors"
	"slices"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/ui/internal/envelope"
	"rookery/ui/internal/library"
)

// Text is a match's letter, for the player to pass on. In a slow match the opponent's days begin with it.
func (o Office) Text(s library.Summary) (string, error) {
	piece, err := o.Write(s, lockstep.ByHand)
	if err != nil {
		return "", err
	}
	return o.text(piece.Sealed), piece.Left(lockstep.ByHand)
}

func (o Office) text(sealed []byte) string {
	return envelope.Envelope{Sender: envelope.HintOf(o.Home.Key()), Sealed: sealed}.String()
}

// HoldsLetter reports that a text has a letter in it, whole or not.
func HoldsLetter(text string) bool {
	found, spoilt := envelope.Find(text)
	return len(found)+len(spoilt) > 0
}

// Paste reads every letter in a text, and says why for each that it cannot. The player's own are passed over, as a reply
// often quotes them.
func (o Office) Paste(text string) (read []Reading, refused []error) {
	found, refused := envelope.Find(text)
	own := func(e envelope.Envelope) bool { return e.Sender == envelope.HintOf(o.Home.Key()) }
	theirs := slices.DeleteFunc(slices.Clone(found), own)
	if len(theirs)+len(refused) == 0 && len(found) > 0 {
		return nil, []error{message.Errorf("this letter is your own: send it to your opponent")}
	}
	for _, e := range theirs {
		if r, err := o.paste(e); err != nil {
			refused = append(refused, err)
		} else {
			read = append(read, r)
		}
	}
	return read, refused
}

// A LostMatchError says that a letter is about a match which the home lacks.
type LostMatchError struct {
	error
	// Reply is a letter that asks the opponent for all of it.
	Reply string
}

func (e LostMatchError) Unwrap() error { return e.error }

func (o Office) paste(e envelope.Envelope) (Reading, error) {
	senders := o.Correspondents()
	past, _ := o.Home.Library.Opponents() // History reports a folder that cannot be read
	for _, p := range past {
		senders = append(senders, p.Key)
	}
	for _, sender := range senders {
		if envelope.HintOf(sender) != e.Sender {
			continue
		}
		switch r, err := o.Read(sender, e.Sealed, lockstep.ByHand, 0); {
		case r.Reply != nil:
			return r, LostMatchError{err, o.text(r.Reply.Sealed)}
		case !errors.Is(err, ErrUnopened):
			return r, err
		}
	}
	return Reading{}, message.Errorf("%w: it is from somebody whom this home has not played, or for somebody else",
		ErrUnopened)
}
