package walk

import (
	"math/big"
	"reflect"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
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

// A duplicateFinder is Uniqueness as this package reaches it. Its methods take no pointer
// to what belongs on the stack.
type duplicateFinder interface {
	// checkKey refuses the key from offset at if seen has it, and otherwise adds it. If
	// seen is nil, it looks in the map m instead.
	checkKey(in *token.Input, seen *keySet, m, key reflect.Value, at int) error
	// checkAnyKey is checkKey for the parts of an [AnyMap]. It returns what seen has become.
	checkAnyKey(in *token.Input, seen keySet, names map[string]any, others map[any]any, key any, at int) (keySet, error)
	// skip consumes a value, and skipUnknown that of the key k, which selects no field.
	skip(r token.Reader, p *plan.Planner) error
	skipUnknown(r token.Reader, p *plan.Planner, seen *keySet, k key) error
}

//go:noinline
func finderOf(c *config.Config) duplicateFinder { return c.Uniqueness.(duplicateFinder) }

// IsFeature implements config.Feature.
func (Uniqueness) IsFeature() {}

func (Uniqueness) skip(r token.Reader, p *plan.Planner) error { return skipUnique(r, p) }

// CheckNewKey refuses the key from offset at if the map m has it. It needs RejectDuplicateKeys.
func CheckNewKey(in *token.Input, m, key reflect.Value, at int) error {
	return finderOf(in.Config).checkKey(in, nil, m, key, at)
}

func (Uniqueness) checkKey(in *token.Input, seen *keySet, m, key reflect.Value, at int) error {
	switch {
	case seen != nil:
		return seen.add(in, key.Interface(), at)
	case m.MapIndex(key).IsValid():
		return token.DuplicateKey(at)
	}
	return nil
}

func (Uniqueness) checkAnyKey(in *token.Input, seen keySet, names map[string]any, others map[any]any, key any, at int) (keySet, error) {
	var found bool
	switch name, isName := key.(string); {
	case hasIdentity(key):
		err := seen.add(in, key, at)
		return seen, err
	case others != nil:
		_, found = others[key]
	case isName:
		_, found = names[name]
	}
	if found {
		return seen, token.DuplicateKey(at)
	}
	return seen, nil
}

// An unknownKey is a [key] in a keySet.
type unknownKey struct {
	kind   token.Kind
	number int64
	name   string
}

func (Uniqueness) skipUnknown(r token.Reader, p *plan.Planner, seen *keySet, k key) error {
	step := k.step() // while the view lasts
	text, err := ownText(r.In(), k.name, k.at)
	if err == nil {
		err = seen.add(r.In(), unknownKey{k.kind, k.number, text}, k.at)
	}
	if err == nil {
		err = Skip(r, p)
	}
	if err != nil {
		return fault.At(err, step)
	}
	return nil
}

// add records the key from offset at, or refuses it as a duplicate.
func (s *keySet) add(in *token.Input, key any, at int) error {
	key, size := identityOf(key)
	if s.keys[key] {
		return token.DuplicateKey(at)
	}
	if s.keys == nil {
		s.keys, size = map[any]bool{}, size+keySetCost
	}
	s.keys[key] = true
	return in.Charge(1, keyCost+size, at)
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
