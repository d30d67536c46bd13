package cache

import (
	"maps"
	"slices"
)

// memory holds each bucket's values until the program ends. It is its own transaction, since only Get can fail.
type memory map[string]map[string][]byte

func (m memory) transact(_ bool, job func(Tx)) (err error) {
	defer func() {
		cause := recover()
		if ended, is := cause.(abort); is {
			err = ended.cause
		} else if cause != nil {
			panic(cause)
		}
	}()
	job(m)
	return nil
}

func (m memory) discard() error {
	clear(m)
	return nil
}

func (m memory) Buckets() []string { return slices.Sorted(maps.Keys(m)) }

func (m memory) Keys(bucket string) []string { return slices.Sorted(maps.Keys(m[bucket])) }

func (m memory) Get(bucket, key string) []byte {
	value, found := m[bucket][key]
	if !found {
		panic(abort{ErrLost})
	}
	return value
}

func (m memory) Put(bucket, key string, value []byte) {
	if m[bucket] == nil {
		m[bucket] = map[string][]byte{}
	}
	m[bucket][key] = slices.Clone(value)
}

func (m memory) Delete(bucket, key string) { delete(m[bucket], key) }
func (m memory) Drop(bucket string)        { delete(m, bucket) }
