package walk

import (
	"math/big"
	"reflect"
	"strconv"
	"time"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A MapFiller reads the entries of one map. A format whose reference reads lengths
// by itself shares it with this package.
type MapFiller struct {
	node       *plan.Node
	target     reflect.Value
	seen       keySet
	paid       int  // how many of the entries to come have been paid for
	merges     bool // a value starts as the one that the map has for its key
	at         int
	key, value reflect.Value // where an entry is read
}

// StartMap pays for the map v of n, whose input at offset at states length, and
// makes the map if it is nil.
func StartMap(in *token.Input, n *plan.Node, v reflect.Value, length, at int) (f MapFiller, err error) {
	f = MapFiller{node: n, target: v, seen: newKeySet(n), merges: n.Merges && v.Len() > 0, at: at}
	f.paid, err = in.Reserve(&n.Cost, length, at)
	if err != nil || !v.IsNil() {
		return f, err
	}
	if err := in.ChargeMap(&n.Cost, length, at); err != nil {
		return f, err
	}
	v.Set(reflect.MakeMapWithSize(v.Type(), min(f.paid, fast.MaxMapHint)))
	return f, nil
}

func decodeMap(r token.Reader, n *plan.Node, v reflect.Value) error {
	var f MapFiller
	at := r.Offset()
	_, err := ReadMap(r, func(length int) (err error) {
		f, err = StartMap(r.In(), n, v, length, at)
		return err
	}, func(int) error { return f.Entry(r) })
	return err
}

// DecodeMapEntry reads one key and its value, which have been paid for, into the
// map v, which is not nil. It does not look for duplicates.
func DecodeMapEntry(r token.Reader, n *plan.Node, v reflect.Value) error {

	f := MapFiller{node: n, target: v, paid: 1}
	return f.Entry(token.ReaderOf(r))
}

// prepare pays for the next entry, and gives it a zero key and value.
func (f *MapFiller) prepare(in *token.Input) error {
	if f.paid > 0 {
		f.paid--
	} else if err := in.ChargeItems(&f.node.Cost, 1, f.at); err != nil {
		return err
	}
	f.key, f.value = renewed(f.key, f.node.Key), renewed(f.value, f.node.Elem)
	return nil
}

// renewed returns a zero value of n, which is old if that may be used again.
func renewed(old reflect.Value, n *plan.Node) reflect.Value {
	if !old.IsValid() || n.Lends {
		return reflect.New(n.Type).Elem()
	}
	old.SetZero()
	return old
}

// Entry reads the next key and its value.
func (f *MapFiller) Entry(r token.Reader) error {
	if err := f.prepare(r.In()); err != nil {
		return err
	}
	if f.node.Planner.HasTextKeys() {
		at := r.Offset()
		text, err := r.Key()
		if err != nil {
			return err
		}
		return f.textEntry(r, string(text), at)
	}
	var at int
	err := token.ReadKey(r, func() (err error) {
		at, err = decodeKey(r, f.node.Key, f.key)
		return err
	})
	if err != nil {
		return err
	}
	if f.merges {
		if old := f.target.MapIndex(f.key); old.IsValid() {
			f.value.Set(old)
		}
	}
	err = f.seen.addValue(f.key, at)
	if err == nil {
		err = f.node.Elem.Decode(r, f.value)
	}
	if err != nil {
		return fault.At(err, fault.Key(f.key))
	}
	f.target.SetMapIndex(f.key, f.value)
	return nil
}

// textEntry reads the value of the key that was text at offset at. As encoding/json
// does, it parses the key only then, and keeps a value that had a soft error.
func (f *MapFiller) textEntry(r token.Reader, text string, at int) error {
	n := f.node
	err := n.Elem.Decode(r, f.value)
	if err == nil || fault.IsSoft(err) {
		keyErr := n.Planner.Traits.Keys.Parse(n.Key, f.key, text, at)
		if keyErr == nil {
			keyErr = checkHashable(f.key, at)
		}
		if keyErr == nil {
			keyErr = f.seen.addValue(f.key, at)
		}
		if keyErr == nil {
			f.target.SetMapIndex(f.key, f.value)
		} else if err == nil || !fault.IsSoft(keyErr) {
			err = keyErr
		}
	}
	if err != nil {
		return fault.At(err, fault.Step{Name: fault.Clip(text), Indexed: n.Key.Kind == plan.Int || n.Key.Kind == plan.Uint})
	}
	return nil
}

// decodeKey reads a map key in a binary format, and returns where it starts.
func decodeKey(r token.Reader, n *plan.Node, key reflect.Value) (at int, err error) {
	kind := token.KindInvalid
	if !n.Planner.Traits.Positional {
		kind, err = r.Peek()
		if err != nil {
			return 0, fault.For(err, n.Type)
		}
	}
	at = r.Offset()
	if kind == token.KindNil && n.OnNil == plan.NilLeaves {
		return at, fault.For(mismatch(r, kind, "a key"), n.Type)
	}
	if err := n.Decode(r, key); err != nil {
		return at, err
	}
	if key.Kind() == reflect.Interface && key.NumMethod() == 0 {
		if data, ok := key.Interface().([]byte); ok {
			key.Set(reflect.ValueOf(string(data))) // a slice cannot be a key
		}
	}
	return at, checkHashable(key, at)
}

// checkHashable refuses the key from offset at if no Go map can take it. The
// invalid Value is the nil interface, which any can.
func checkHashable(key reflect.Value, at int) error {
	if key.Kind() < reflect.Array || key.Kind() == reflect.String || key.Comparable() {
		return nil
	}
	return fault.New(fault.ErrType, at, "the key holds an array, a map or bytes, which a Go map cannot take")
}

// A keySet holds the keys of one map so far. It is nil if duplicates are allowed.
type keySet map[any]bool

func newKeySet(n *plan.Node) keySet {
	if n.TracksKeys {
		return keySet{}
	}
	return nil
}

func (s keySet) addValue(key reflect.Value, at int) error {
	if s == nil {
		return nil
	}
	return s.add(key.Interface(), at)
}

// add records the key from offset at, or refuses it as a duplicate.
func (s keySet) add(key any, at int) error {
	if s == nil {
		return nil
	}
	// These keys are decoded with pointers of their own, which == would compare.
	type spelled string
	type moment [3]int64
	switch k := key.(type) {
	case *big.Int:
		if k != nil {
			key = spelled(strconv.Itoa(k.Sign()) + ":" + string(k.Bytes()))
		}
	case time.Time:
		_, offset := k.Zone()
		key = moment{k.Unix(), int64(k.Nanosecond()), int64(offset)}
	}
	if s[key] {
		return fault.New(fault.ErrDuplicateKey, at, "the key appears twice")
	}
	s[key] = true
	return nil
}
