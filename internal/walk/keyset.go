package walk

import (
	"math/big"
	"reflect"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A keySet holds those keys of one map so far whose duplicates its target cannot
// show. The zero value is empty.
type keySet struct{ keys map[any]bool }

// What a keySet is charged when it gets its first key, and for each key beside its text.
const keySetCost, keyCost = 256, 96

// Uniqueness is the config.Feature that finds duplicate keys.
type Uniqueness struct{}

// A duplicateFinder is Uniqueness as this package reaches it.
type duplicateFinder interface {
	add(s keySet, in *token.Input, key any, at int) (keySet, error)
	skip(r token.Reader, p *plan.Planner) error
}

//go:noinline
func finderOf(c *config.Config) duplicateFinder { return c.Uniqueness.(duplicateFinder) }

// IsFeature implements config.Feature.
func (Uniqueness) IsFeature() {}

func (Uniqueness) skip(r token.Reader, p *plan.Planner) error { return skipUnique(r, p) }

// add records the key from offset at, or refuses it as a duplicate.
//
//go:noinline
func (s *keySet) add(in *token.Input, key any, at int) (err error) {
	*s, err = finderOf(in.Config).add(*s, in, key, at) // by value, so that s stays on the stack
	return err
}

func (Uniqueness) add(s keySet, in *token.Input, key any, at int) (keySet, error) {
	key, size := identityOf(key)
	if s.keys[key] {
		return s, token.DuplicateKey(at)
	}
	if s.keys == nil {
		s.keys, size = map[any]bool{}, size+keySetCost
	}
	s.keys[key] = true
	return s, in.Charge(1, keyCost+size, at)
}

// hasIdentity reports whether key may be decoded with pointers of its own, so that
// == does not find an equal one.
func hasIdentity(key any) bool {
	switch key.(type) {
	case *big.Int, time.Time, token.Tag:
		return true
	}
	return false
}

// identityOf returns what stands for key in a keySet, and the memory that this takes.
func identityOf(key any) (any, uintptr) {
	type integer struct {
		sign      int
		magnitude string
	}
	type moment [3]int64
	switch k := key.(type) {
	case nil:
		return nil, 0
	case *big.Int:
		if k != nil {
			return integer{k.Sign(), string(k.Bytes())}, uintptr(k.BitLen() / 4)
		}
	case time.Time:
		_, offset := k.Zone()
		key = moment{k.Unix(), int64(k.Nanosecond()), int64(offset)}
	case token.Tag:
		content, size := identityOf(k.Content)
		return token.Tag{Number: k.Number, Content: content}, size + reflect.TypeOf(key).Size()
	}
	return key, reflect.TypeOf(key).Size()
}

// A fieldSet is a set of the positions of fields. The zero value is empty.
type fieldSet struct {
	first uint64 // which spares most structs an allocation
	rest  []bool
}

const inFirst = 64

func (s *fieldSet) has(i int) bool {
	if i < inFirst {
		return s.first>>i&1 != 0
	}
	return s.rest != nil && s.rest[i]
}

// add adds position i of count.
func (s *fieldSet) add(i, count int) {
	if i < inFirst {
		s.first |= 1 << i
		return
	}
	if s.rest == nil {
		s.rest = make([]bool, count)
	}
	s.rest[i] = true
}
