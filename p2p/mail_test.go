package p2p

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"rookery/lockstep"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/mailbox"
	"rookery/p2p/internal/p2ptest"
)

func relayConfig(tb testing.TB) RelayConfig {
	tb.Helper()
	return RelayConfig{
		Identity: p2ptest.NewIdentity(), Listen: []string{p2ptest.OverQUIC, p2ptest.OverTCP}, Alone: true,
		MaxTime: time.Hour, MaxBytes: 16 << 20, MailPath: filepath.Join(tb.TempDir(), "mail.db"),
	}
}

func startRelay(tb testing.TB, config RelayConfig) (*Relay, []string) {
	tb.Helper()
	r, err := StartRelay(config)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = r.Close() })
	addrs, _ := r.Addrs()
	return r, addrs
}

func leave(t *testing.T, from *Node, at Mailbox, mail ...Mail) {
	t.Helper()
	if refused, err := from.Leave(t.Context(), at, mail); errors.Join(append(refused, err)...) != nil {
		t.Fatal(refused, err)
	}
}

// collect takes everything, and leaves out how long it was held.
func collect(t *testing.T, n *Node, at Mailbox) (got []Mail) {
	t.Helper()
	err := n.Collect(t.Context(), at, func(m Mail) bool {
		m.Held = 0
		got = append(got, m)
		return true
	})
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func TestARelayKeepsMailAcrossItsRestartForAPlayerWhoComesLater(t *testing.T) {
	config, later := relayConfig(t), p2ptest.NewIdentity()
	relay, addrs := startRelay(t, config)
	sender := startNode(t, Config{Relays: addrs})
	boxes := sender.Mailboxes()
	if !reflect.DeepEqual(boxes, MailboxesAt(addrs)) || len(boxes) != 1 {
		t.Fatalf("the mailboxes are %v", boxes)
	}
	leave(t, sender, boxes[0], Mail{Peer: lockstep.KeyOf(later), Slot: Slot{1}, Sealed: []byte("e4")})
	if !sender.Connected(boxes[0].Key) || sender.Connected(lockstep.KeyOf(later)) {
		t.Error("the sender is connected to the relay alone")
	}
	if err := relay.Close(); err != nil {
		t.Fatal(err)
	}
	_, addrs = startRelay(t, config)
	addressee := startNode(t, Config{Identity: later, Relays: addrs})
	want := []Mail{{Peer: sender.host.Key, Slot: Slot{1}, Sealed: []byte("e4")}}
	for _, want := range [][]Mail{want, nil} {
		if got := collect(t, addressee, addressee.Mailboxes()[0]); !reflect.DeepEqual(got, want) {
			t.Errorf("%v, want %v", got, want)
		}
	}
}

func TestAFriendHoldsMailThroughACircuitAndOnlyForThoseWhomItServes(t *testing.T) {
	_, addrs := startRelay(t, relayConfig(t))
	friend, path := startNode(t, Config{Relays: addrs}), filepath.Join(t.TempDir(), "mail.db")
	a, b, stranger := startNode(t, Config{}), startNode(t, Config{}), startNode(t, Config{})
	friend.HoldMail(path, func(key lockstep.Key) bool { return key == a.host.Key || key == b.host.Key })
	// The stranger is a past opponent, and so passes the relay's door.
	friend.SetCircle(Circle{Played: []lockstep.Key{a.host.Key, b.host.Key, stranger.host.Key}})
	at := Mailbox{Key: friend.host.Key, Addrs: []string{addrs[0] + "/p2p-circuit"}}
	p2ptest.Eventually(t, "the friend can be asked", func() bool { return b.Collect(t.Context(), at, nil) == nil })

	if _, err := stranger.Leave(t.Context(), at, []Mail{{Peer: b.host.Key}}); !errors.Is(err, ErrNoMailbox) {
		t.Errorf("from a stranger: %v", err)
	}
	if err := stranger.Collect(t.Context(), at, nil); !errors.Is(err, ErrNoMailbox) {
		t.Errorf("a stranger asks: %v", err)
	}
	if refused, err := a.Leave(t.Context(), at, []Mail{{Peer: stranger.host.Key}}); !errors.Is(refused[0], ErrUnknownAddressee) {
		t.Errorf("to a stranger: %v, %v", refused, err)
	}
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a file before any letter: %v", err)
	}

	sealed := slices.Repeat([]byte{7}, MaxMail)
	leave(t, a, at, Mail{Peer: b.host.Key, Sealed: sealed})
	if got := collect(t, b, at); !reflect.DeepEqual(got, []Mail{{Peer: a.host.Key, Sealed: sealed}}) {
		t.Errorf("%d letters, and not the one that was left", len(got))
	}
	if a.host.HasDirect(friend.host.ID()) || b.host.HasDirect(friend.host.ID()) {
		t.Error("the mail took no circuit")
	}
}

func TestAPeerThatIsNoMailboxSaysSoAndIsNotTriedUntilPatienceEnds(t *testing.T) {
	n := startNode(t, Config{})
	for _, other := range []*Node{startNode(t, Config{}), n} {
		at := MailboxesAt(other.Addrs())[0]
		refused, err := n.Leave(t.Context(), at, []Mail{{}})
		for _, err := range []error{refused[0], err, n.Collect(t.Context(), at, nil)} {
			if !errors.Is(err, ErrNoMailbox) {
				t.Error(err)
			}
		}
	}
}

func TestLeavingAndCollectingEndWithTheirContext(t *testing.T) {
	n, silent := startNode(t, Config{}), startNode(t, Config{})
	at, cancels := MailboxesAt(silent.Addrs())[0], make(chan context.CancelFunc, 1)
	silent.Serve(mailbox.Service, func(c *Call) {
		_, _ = Receive[struct{}](c, 0)
		(<-cancels)()
		<-t.Context().Done()
	})
	for name, call := range map[string]func(context.Context) error{
		"collect": func(ctx context.Context) error { return n.Collect(ctx, at, nil) },
		"leave": func(ctx context.Context) error {
			refused, _ := n.Leave(ctx, at, []Mail{{}})
			return refused[0]
		},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		cancels <- cancel
		// A call that had waited until its patience ended would have hung up.
		if err := call(ctx); !errors.Is(err, context.Canceled) || !n.Connected(at.Key) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestABootstrapPeerIsAMailboxOnceItHasSaidSo(t *testing.T) {
	bare := relayConfig(t)
	bare.MailPath = ""
	_, without := startRelay(t, bare)
	_, with := startRelay(t, relayConfig(t))
	_, given := startRelay(t, relayConfig(t))
	both := slices.Concat(without, with)
	n := startNode(t, Config{Relays: given, Bootstrap: both, Peers: both})
	p2ptest.Eventually(t, "the given relay, and then the one that holds mail", func() bool {
		return n.Connected(MailboxesAt(without)[0].Key) &&
			reflect.DeepEqual(n.Mailboxes(), MailboxesAt(slices.Concat(given, with)))
	})
}

func TestMailboxesAreReadFromAddresses(t *testing.T) {
	const tcp, quic = "/ip4/127.0.0.1/tcp/1", "/ip4/127.0.0.1/udp/1/quic-v1"
	const rsa = "/p2p/QmNnooDu7bfjPFoTZYxMNLWUQJyrVwtbZg5gBMjTezGAJN"
	a, b := lockstep.KeyOf(p2ptest.NewIdentity()), lockstep.KeyOf(p2ptest.NewIdentity())
	atA, atB := "/p2p/"+address.PeerOf(a).String(), "/p2p/"+address.PeerOf(b).String()
	want := []Mailbox{{a, []string{tcp, quic}}, {b, nil}}
	texts := []string{tcp + atA, "nonsense", tcp, tcp + rsa, atB, quic + atA, tcp + atA}
	if got := MailboxesAt(texts); !reflect.DeepEqual(got, want) {
		t.Errorf("MailboxesAt gives %v", got)
	}
	if got := MailboxesAt(slices.Concat(want[0].Texts(), want[1].Texts())); !reflect.DeepEqual(got, want) {
		t.Errorf("their texts give %v", got)
	}
	circuits := []string{tcp + atB}
	for _, text := range texts {
		circuits = append(circuits, text+"/p2p-circuit")
	}
	if got := RelaysIn(circuits); !reflect.DeepEqual(got, want) {
		t.Errorf("RelaysIn gives %v", got)
	}
}
