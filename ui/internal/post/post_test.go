package post_test

import (
	"errors"
	"os"
	"slices"
	"testing"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/person"
	"rookery/ui/internal/post"
	"rookery/ui/internal/rig"
)

func office(t *testing.T) post.Office {
	t.Helper()
	return post.Office{Home: rig.OpenHome(t, t.TempDir())}
}

func started(t *testing.T, conditions lockstep.Conditions) ([2]post.Office, lockstep.MatchID) {
	t.Helper()
	host, guest := office(t), office(t)
	return [2]post.Office{host, guest}, rig.StartByPost(t, host, guest, conditions)
}

func slow(game games.Entry) lockstep.Conditions {
	return lockstep.Conditions{
		Game: game.Name, Version: game.Version(), Colour: lockstep.HostIsWhite, Time: lockstep.TimeControl{Days: 3},
		Options: engine.Options{},
	}
}

func letter(t *testing.T, o post.Office, id lockstep.MatchID) string {
	t.Helper()
	s, err := o.Home.Library.Summary(id)
	rig.Check(t, err)
	text, err := o.Text(s)
	rig.Check(t, err)
	return text
}

func TestEveryGameIsPlayedByLettersOfUnder500Characters(t *testing.T) {
	t.Parallel()
	for _, game := range games.All() {
		t.Run(game.Name, func(t *testing.T) {
			t.Parallel()
			const turns = 24
			players, id := started(t, slow(game))
			var v lockstep.View
			for turn := 0; turn < turns && !v.Result.Over(); turn++ {
				mover, other := players[turn%2], players[1-turn%2]
				side := engine.Side(turn % 2)
				// White has won the only board that was begun, and opens the next.
				if len(v.Lanes) > 1 && !slices.ContainsFunc(v.Lanes, func(l lockstep.LaneView) bool {
					return !l.Outcome.Over() && (l.Ply.Number > 0 || side == engine.White)
				}) {
					continue
				}
				v = rig.MoveByPost(t, mover, id, side)
				text := letter(t, mover, id)
				if read, refused := other.Paste(text); len(text) >= 500 || refused != nil || !read[0].News {
					t.Fatalf("letter %d has %d characters: %+v, %v", turn+1, len(text), read, refused)
				}
			}
			own, _ := players[0].Home.Library.Summary(id)
			theirs, _ := players[1].Home.Library.Summary(id)
			if own.Plies < 6 || own.Plies != theirs.Plies || own.Result != theirs.Result {
				t.Errorf("%d and %d plies", own.Plies, theirs.Plies)
			}
		})
	}
}

func chess() games.Entry { return games.All()[0] }

func TestALostOrDamagedMatchComesBackByLetter(t *testing.T) {
	t.Parallel()
	for name, spoil := range map[string]func(path string) error{
		"lost": os.Remove, "damaged": func(path string) error { return os.WriteFile(path, []byte("junk"), 0o600) },
	} {
		players, id := started(t, slow(chess()))
		white, black := players[0], players[1]
		rig.Check(t, black.Home.Settings.Change(func(s *home.Settings) { s.Friends = []person.Known{{Key: white.Home.Key()}} }))
		rig.MoveByPost(t, white, id, engine.White)
		rig.Check(t, spoil(black.Home.Library.Archive.Path(id)))
		_, refused := black.Paste(letter(t, white, id))
		lost, is := errors.AsType[post.LostMatchError](errors.Join(refused...))
		if !is {
			t.Fatalf("%s: %v", name, refused)
		}
		white.Paste(lost.Reply)
		black.Paste(letter(t, white, id))
		if v := rig.MoveByPost(t, black, id, engine.Black); len(v.Lanes[0].Ply.Line()) != 3 {
			t.Errorf("%s: Black cannot play on", name)
		}
	}
}

func TestNobodyElseCanReadOrForgeMail(t *testing.T) {
	t.Parallel()
	players, id := started(t, slow(chess()))
	rig.MoveByPost(t, players[0], id, engine.White)
	white, black, mailbox := players[0], players[1], office(t)
	sealed := white.Outgoing(black.Home.Key(), post.News, lockstep.ByMailbox)[0].Sealed
	changed := append([]byte{sealed[0] ^ 1}, sealed[1:]...)
	for name, c := range map[string]struct {
		reader post.Office
		from   lockstep.Key
		sealed []byte
	}{
		"read by the mailbox": {mailbox, white.Home.Key(), sealed}, "changed": {black, white.Home.Key(), changed},
		"passed off as another's": {black, mailbox.Home.Key(), sealed}, "sent back": {white, black.Home.Key(), sealed},
	} {
		if _, err := c.reader.Read(c.from, c.sealed, lockstep.ByMailbox, 0); !errors.Is(err, post.ErrUnopened) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAChallengeThatIsDeclinedOrWithdrawnClosesOnBothSides(t *testing.T) {
	t.Parallel()
	host, guest := office(t), office(t)
	rig.Challenge(t, host, guest, slow(chess()))
	if len(guest.Addressees(post.Everything)) > 0 {
		t.Error("a stranger hears something before the player has answered")
	}
	rig.Check(t, guest.Close(guest.Challenges()[0]))
	rig.Carry(t, guest, host)
	other, late := office(t), office(t)
	rig.Challenge(t, other, late, slow(chess()))
	_, err := late.Accept(late.Challenges()[0])
	rig.Check(t, errors.Join(err, other.Close(other.Challenges()[0])))
	rig.Carry(t, late, other)
	rig.Carry(t, other, late)
	for i, o := range []post.Office{host, guest, other, late} {
		if len(o.Challenges())+len(o.Home.Matches.ByPost())+len(o.Addressees(post.Everything)) > 0 {
			t.Errorf("home %d has %+v", i, o.Challenges())
		}
	}
}

func TestTheBlockedGetMovesAndNothingElse(t *testing.T) {
	t.Parallel()
	players, id := started(t, slow(chess()))
	white, black := players[0], players[1]
	rig.Check(t, black.Home.Settings.Change(func(s *home.Settings) { s.Blocked = []person.Known{{Key: white.Home.Key()}} }))
	rig.Carry(t, white, black)
	rig.MoveByPost(t, white, id, engine.White)
	rig.Check(t, white.Challenge(person.Known{Key: black.Home.Key()}, slow(chess())))
	rig.Carry(t, white, black)
	if len(black.Challenges())+len(black.Addressees(post.Everything)) > 0 {
		t.Error("a challenge is shown, or a receipt is owed")
	}
	rig.MoveByPost(t, black, id, engine.Black)
	if len(black.Outgoing(white.Home.Key(), post.News, lockstep.ByMailbox)) != 1 {
		t.Error("the move is not sent")
	}
}

func TestAPlayersMailboxesAreLearntFromItsLetters(t *testing.T) {
	t.Parallel()
	players, id := started(t, slow(chess()))
	white, black := players[0], players[1]
	box := p2p.Mailbox{Key: office(t).Home.Key(), Addrs: []string{"/ip4/127.0.0.1/tcp/4001"}}
	rig.Check(t, white.NoteMailboxes(white.Home.Key(), []p2p.Mailbox{box}))
	rig.MoveByPost(t, white, id, engine.White)
	rig.Carry(t, white, black)
	if got := p2p.MailboxesAt(black.Home.Post.Get().Mailboxes[white.Home.Key()]); len(got) != 1 || got[0].Key != box.Key {
		t.Errorf("%+v", got)
	}
}
