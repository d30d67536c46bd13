package mailbox_test

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"rookery/lockstep"
	"rookery/lockstep/canon"
	"rookery/p2p/internal/mailbox"
)

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func TestADamagedDatabaseIsSetAsideAndTheMailboxGoesOn(t *testing.T) {
	heads := 2 * mailbox.PageSize
	damages := map[string]func(*os.File, int) error{
		"all noise":             func(f *os.File, size int) error { return noise(f, 0, size) },
		"noise after the heads": func(f *os.File, size int) error { return noise(f, heads, size) },
		"cut short":             func(f *os.File, _ int) error { return f.Truncate(int64(2 * heads)) },
	}
	for name, damage := range damages {
		for _, when := range []string{"closed", "open"} {
			t.Run(name+" while "+when, func(t *testing.T) {
				if when == "open" && runtime.GOOS == "windows" {
					t.Skip("the file is locked")
				}
				o := newOffice(t, mailbox.RelayBytes)
				a, b := o.newPlayer(), o.newPlayer()
				a.leave(nil, b.many(300, 350)...)
				if when == "closed" {
					o.box.Close()
					o.open()
				}
				f, err := os.OpenFile(o.path, os.O_RDWR, 0)
				check(t, err)
				info, err := f.Stat()
				check(t, err)
				check(t, errors.Join(damage(f, int(info.Size())), f.Close()))

				a.leave(nil, b.mail(1, "e4"))
				b.finds(a.mail(1, "e4"))
				_, err = os.Stat(o.path + ".damaged")
				check(t, err)
			})
		}
	}
}

func noise(f *os.File, from, to int) error {
	data := make([]byte, to-from)
	rand.Read(data)
	_, err := f.WriteAt(data, int64(from))
	return err
}

func TestWhicheverPageIsLostTheMailboxAnswers(t *testing.T) {
	path, own := filepath.Join(t.TempDir(), "mail.db"), lockstep.Key{1}
	var letters []mailbox.Letter
	for n := range 100 {
		letters = append(letters, mailbox.Letter{Peer: own, Slot: slot(n), Sealed: make([]byte, 350)})
	}
	use := func() {
		box := mailbox.New(path, mailbox.RelayBytes, anybody)
		defer box.Close()
		a, err := box.Answer(own, mailbox.Request{Leave: letters, Fetch: true})
		if err != nil || len(a.Letters) != len(letters) {
			t.Fatalf("%d letters: %v", len(a.Letters), err)
		}
	}
	use()
	sound, err := os.ReadFile(path)
	check(t, err)
	for at, size := 0, mailbox.PageSize; at < len(sound); at += size {
		damaged := slices.Clone(sound)
		clear(damaged[at : at+size])
		check(t, os.WriteFile(path, damaged, 0o600))
		use()
	}
}

// FuzzRequest has a stranger send anything, which must neither reach another's letter nor pass for damage.
func FuzzRequest(f *testing.F) {
	path, owner, stranger := filepath.Join(f.TempDir(), "mail.db"), lockstep.Key{1}, lockstep.Key{2}
	box := mailbox.New(path, mailbox.FriendBytes, anybody)
	f.Cleanup(box.Close)
	first, err := box.Answer(owner, mailbox.Request{Leave: []mailbox.Letter{{Peer: owner}}, Fetch: true})
	check(f, err)
	stamp := first.Letters[0].Stamp
	f.Add(canon.Encode(mailbox.Request{Leave: []mailbox.Letter{{Peer: owner, Sealed: []byte("e4")}, {Peer: stranger}}}))
	f.Add(canon.Encode(mailbox.Request{Clear: []mailbox.Stamp{stamp}, Fetch: true, After: owner[:]}))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := canon.Read[mailbox.Request](data)
		if err != nil {
			return
		}
		got, err := box.Answer(stranger, r)
		check(t, err)
		kept, err := box.Answer(owner, mailbox.Request{Fetch: true})
		check(t, err)
		isOwners := func(l mailbox.Letter) bool { return l.Stamp == stamp }
		if slices.ContainsFunc(got.Letters, isOwners) || !slices.ContainsFunc(kept.Letters, isOwners) {
			t.Errorf("the stranger has %v, and the owner %v", got, kept)
		}
	})
}
