package p2p

import (
	"context"
	"errors"
	"strings"

	"rookery/engine/message"
	"rookery/p2p/internal/shortcode"
)

// An Invitation is what a guest has been given: an invite, or a short code that stands for one.
type Invitation struct {
	invite Invite
	code   *shortcode.Code
}

// ParseInvitation finds either in pasted text. Of both it takes the invite, which needs no search.
func ParseInvitation(text string) (Invitation, error) {
	invite, inviteErr := ParseInvite(text)
	if inviteErr == nil {
		return Invitation{invite: invite}, nil
	}
	// The program's name and a colon may also come before a code. An invite's version gives its first two letters.
	switch code, err := shortcode.Parse(text); {
	case err == nil:
		return Invitation{code: &code}, nil
	case strings.Contains(inviteLetters(text), inviteScheme+"ae"), strings.Contains(inviteLetters(text), inviteScheme+"ai"):
		return Invitation{}, inviteErr
	case errors.Is(err, shortcode.ErrNone):
		return Invitation{}, message.Errorf(
			`this is not an invite or a code: an invite begins with "rookery:", and a code looks like 7GQ4-M2XD-9KQF`)
	default:
		return Invitation{}, err
	}
}

// Code is the short code as it is shown. It is empty for an invite.
func (i Invitation) Code() string {
	if i.code == nil {
		return ""
	}
	return i.code.String()
}

// Follow finds where an invitation leads. For a code it has to find the host, and gives up in a bounded time.
func (n *Node) Follow(ctx context.Context, i Invitation) (Destination, error) {
	if i.invite.tournament {
		return n.askPoster(ctx, i.invite)
	}
	if i.code == nil {
		return Destination{Invite: i.invite}, nil
	}
	secret := i.code.Secret()
	if n.codes.find(secret.Tag()) != nil {
		return Destination{}, message.Errorf("this code is your own: give it to your opponent")
	}
	return (&codeSearch{own: n.host, lobby: n.lobby, secret: secret, distant: i.code.Internet()}).run(ctx)
}
