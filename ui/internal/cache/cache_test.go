package cache

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
)

const values = 300

func valueOf(i int) (key string, value []byte) {
	return fmt.Sprintf("%04d", i), bytes.Repeat([]byte{byte(i)}, i)
}

func fill(c *Cache, bucket string) error {
	return c.Update(func(tx Tx) {
		for i := range values {
			key, value := valueOf(i)
			tx.Put(bucket, key, value)
		}
	})
}

// check fails the test for a wrong value, and gives the error for one that is lost.
func check(t *testing.T, c *Cache, bucket string) error {
	t.Helper()
	return c.View(func(tx Tx) {
		for i := range values {
			if key, value := valueOf(i); !bytes.Equal(tx.Get(bucket, key), value) {
				t.Errorf("%s is wrong", key)
			}
		}
	})
}

func TestAFileAndMemoryKeepAndLoseAlike(t *testing.T) {
	for _, c := range []*Cache{At(filepath.Join(t.TempDir(), "db")), {store: memory{}}} {
		if err := check(t, c, "a"); !errors.Is(err, ErrLost) {
			t.Errorf("an empty cache gives %v", err)
		}
		err := errors.Join(fill(c, "b"), fill(c, "a"), check(t, c, "a"), c.Update(func(tx Tx) {
			tx.Drop("b")
			tx.Drop("c")
			tx.Delete("a", "0000")
			tx.Delete("c", "0000")
		}), c.View(func(tx Tx) {
			if keys := tx.Keys("a"); !slices.Equal(tx.Buckets(), []string{"a"}) || len(keys) != values-1 || keys[0] != "0001" {
				t.Errorf("%q are left, with %d keys", tx.Buckets(), len(keys))
			}
		}))
		if err != nil || !errors.Is(check(t, c, "b"), ErrLost) {
			t.Error(err)
		}
	}
}

func TestDamageNeverGivesAWrongValueAndTheFileIsMadeAnew(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	if err := fill(At(path), "a"); err != nil {
		t.Fatal(err)
	}
	sound, _ := os.ReadFile(path)
	sound = sound[:len(bytes.TrimRight(sound, "\x00"))+1]
	random, losses := rand.New(rand.NewPCG(1, 2)), 0
	for round := range 400 {
		spoilt := append(slices.Clone(sound), make([]byte, os.Getpagesize()-len(sound)%os.Getpagesize())...)
		switch at := random.IntN(len(sound)); round % 4 {
		case 0:
			spoilt = spoilt[:at]
		case 1:
			clear(spoilt[at:min(at+5000, len(spoilt))])
		case 2: // the start of a page says how to read the rest
			spoilt[at-at%os.Getpagesize()+random.IntN(64)] ^= 1 << random.IntN(8)
		default:
			spoilt[at] ^= 1 << random.IntN(8)
		}
		if err := errors.Join(file(path).discard(), os.WriteFile(path, spoilt, 0o600)); err != nil {
			t.Fatal(err)
		}
		c := At(path)
		if check(t, c, "a") != nil {
			losses++
		}
		if err := c.Update(func(tx Tx) { tx.Drop("a") }); err != nil && !errors.Is(err, ErrLost) {
			t.Fatal(err)
		}
		if fill(c, "a") != nil {
			_ = fill(c, "a") // the check says whether it worked
		}
		if err := check(t, At(path), "a"); err != nil {
			t.Fatalf("round %d: %v", round, err)
		}
	}
	if losses < 200 {
		t.Errorf("only %d of the damaged files were noticed", losses)
	}
}

func TestSeveralUsersShareOneFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	var users sync.WaitGroup
	for _, bucket := range []string{"a", "b", "c", "d"} {
		users.Go(func() {
			if err := errors.Join(fill(At(path), bucket), check(t, At(path), bucket)); err != nil {
				t.Error(err)
			}
		})
	}
	users.Wait()
}

func TestWhereThereCanBeNoFileMemoryServes(t *testing.T) {
	c := At(filepath.Join(t.TempDir(), "missing", "db"))
	if err := fill(c, "a"); !errors.Is(err, ErrLost) {
		t.Fatal(err)
	}
	if err := errors.Join(fill(c, "a"), check(t, c, "a")); err != nil {
		t.Error(err)
	}
}
