package walk

import (
	"math/big"
	"reflect"
	"strconv"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// ReadArray reads an array and returns its length. It calls start, unless that
// is nil, with the stated length, and element for each element. After a soft
// error it goes on, and returns the first such at the end.
func ReadArray(r token.Reader, start func(n int) error, element func(i int) error) (int, error) {
	return readContainer(r, r.BeginArray, r.NextElement, start, element)
}

// ReadMap is [ReadArray] for a map; entry reads a key and its value.
func ReadMap(r token.Reader, start func(n int) error, entry func(i int) error) (int, error) {
	return readContainer(r, r.BeginMap, r.NextEntry, start, entry)
}

func readContainer(r token.Reader, begin func() (int, error), next func(n, i int) (bool, error), start, item func(int) error) (int, error) {
	in, at := r.In(), r.Offset()
	n, err := begin()
	if err == nil {
		err = in.Enter(at)
	}
	if err == nil && start != nil {
		err = start(n)
	}
	if err != nil {
		return 0, err
	}
	var soft error
	for i := 0; ; i++ {
		more, err := next(n, i)
		if err != nil {
			return i, err
		}
		if !more {
			in.Depth--
			return i, soft
		}
		if err := item(i); err != nil && !fault.IsSoft(err) {
			return i, err
		} else if soft == nil {
			soft = err
		}
	}
}

func atIndex(err error, i int) error {
	if err == nil {
		return nil
	}
	return fault.At(err, fault.Index(i))
}

// Reserve claims input and charges memory for the n items of a container that
// states its length. An item is an element (of one value) or an entry (of two).
func Reserve(in *token.Input, n, values int, size uintptr, at int) error {
	if n == token.Uncounted {
		return nil
	}
	if !in.Textual { // a text format counts items that it has seen
		if err := in.Claim(n, values, at); err != nil {
			return err
		}
	}
	return in.Charge(n, size, at)
}

func decodeSlice(r token.Reader, n *plan.Node, v reflect.Value) error {
	in, at, size := r.In(), r.Offset(), n.Elem.Type.Size()
	_, err := ReadArray(r, func(length int) error {
		if err := Reserve(in, length, 1, size, at); err != nil {
			return err
		}
		if length = max(length, 0); v.IsNil() || v.Cap() < length {
			v.Set(reflect.MakeSlice(v.Type(), length, length))
		} else {
			v.SetLen(length)
			v.Clear()
		}
		return nil
	}, func(i int) error {
		if i == v.Len() {
			if i == v.Cap() {
				more := max(i, 4)
				if err := in.Charge(i+more, size, at); err != nil {
					return err
				}
				v.Grow(more)
			}
			v.SetLen(i + 1)
			v.Index(i).SetZero()
		}
		return atIndex(n.Elem.Decode(r, v.Index(i)), i)
	})
	return err
}

// decodeArray fills a Go array, drops what does not fit and zeroes the rest.
func decodeArray(r token.Reader, n *plan.Node, v reflect.Value) error {
	begun := false
	count, err := ReadArray(r, func(int) error { begun = true; return nil }, func(i int) error {
		if i >= n.Len {
			return surplus(r, n, i)
		}
		return atIndex(n.Elem.Decode(r, v.Index(i)), i)
	})
	for i := count; begun && i < n.Len && (err == nil || fault.IsSoft(err)); i++ {
		v.Index(i).SetZero()
	}
	return err
}

// surplus skips element i, for which n has no place.
func surplus(r token.Reader, n *plan.Node, i int) error {
	likeStandardJSON := n.Planner.Traits.JSON && n.Kind != plan.Struct
	if n.Planner.Config.Has(config.RejectUnknownFields) && !likeStandardJSON {
		if _, err := r.Peek(); err != nil {
			return atIndex(err, i)
		}
		return atIndex(token.Refuse(r, fault.New(fault.ErrUnknownField, r.Offset(), "the target has no place for this element")), i)
	}
	return atIndex(r.Skip(), i)
}

// decodeSeq collects an array and sets v to a sequence of its elements.
func decodeSeq(r token.Reader, n *plan.Node, v reflect.Value) error {
	elements := reflect.New(reflect.SliceOf(n.Elem.Type)).Elem()
	if err := decodeSlice(r, n, elements); err != nil {
		return err
	}
	v.Set(SeqOf(n.Type, elements))
	return nil
}

// SeqOf returns an iterator of type t over a slice.
func SeqOf(t reflect.Type, elements reflect.Value) reflect.Value {
	return reflect.MakeFunc(t, func(args []reflect.Value) []reflect.Value {
		for i := range elements.Len() {
			if !args[0].Call([]reflect.Value{elements.Index(i)})[0].Bool() {
				break
			}
		}
		return nil
	})
}

// EntrySize is what one entry of the Map node n is charged.
func EntrySize(n *plan.Node) uintptr { return 2 * (n.Key.Type.Size() + n.Elem.Type.Size() + 1) }

func decodeMap(r token.Reader, n *plan.Node, v reflect.Value) error {
	in, at := r.In(), r.Offset()
	seen, counted := newKeySet(in), false
	_, err := ReadMap(r, func(length int) error {
		counted = length != token.Uncounted
		if err := Reserve(in, length, 2, EntrySize(n), at); err != nil {
			return err
		}
		return makeMap(in, n, v, length, at)
	}, func(int) error {
		if !counted {
			if err := in.Charge(1, EntrySize(n), at); err != nil {
				return err
			}
		}
		return decodeEntry(r, n, v, seen)
	})
	return err
}

func makeMap(in *token.Input, n *plan.Node, v reflect.Value, length, at int) error {
	if !v.IsNil() {
		return nil
	}
	v.Set(reflect.MakeMapWithSize(v.Type(), min(max(length, 0), token.MaxMapHint)))
	return in.Charge(1, token.MapCost(length, EntrySize(n)), at)
}

// DecodeMapEntry reads one key and its value into the map v, which is not nil.
// It does not look for duplicates.
func DecodeMapEntry(r token.Reader, n *plan.Node, v reflect.Value) error {
	if own, ok := n.Planner.Traits.Walker.(EntryWalker); ok {
		return own.DecodeMapEntry(r, n, v)
	}
	return decodeEntry(r, n, v, nil)
}

// decodeEntry reads a key and a value into the map v.
func decodeEntry(r token.Reader, n *plan.Node, v reflect.Value, seen keySet) error {
	if n.Planner.Traits.Text {
		at := r.Offset()
		text, err := r.Key()
		if err != nil {
			return err
		}
		return decodeTextEntry(r, n, v, seen, string(text), at)
	}
	key, value := reflect.New(n.Key.Type).Elem(), reflect.New(n.Elem.Type).Elem()
	at, err := decodeKey(r, n.Key, key)
	if err != nil {
		return err
	}
	if err = seen.add(key.Interface(), at); err == nil {
		err = n.Elem.Decode(r, value)
	}
	if err != nil {
		return fault.At(err, fault.Key(key))
	}
	v.SetMapIndex(key, value)
	return nil
}

// decodeTextEntry reads the value before it parses the key, and keeps a value
// that had a soft error, as encoding/json does.
func decodeTextEntry(r token.Reader, n *plan.Node, v reflect.Value, seen keySet, text string, at int) error {
	key, value := reflect.New(n.Key.Type).Elem(), reflect.New(n.Elem.Type).Elem()
	err := n.Elem.Decode(r, value)
	if err == nil || fault.IsSoft(err) {
		keyErr := n.Planner.Traits.Keys.Parse(n.Key, key, text, at)
		if keyErr == nil && !key.Comparable() {
			keyErr = unhashable(at)
		}
		if keyErr == nil {
			keyErr = seen.add(key.Interface(), at)
		}
		if keyErr == nil {
			v.SetMapIndex(key, value)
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
	kind, err := r.Peek()
	if err != nil {
		return 0, fault.For(err, n.Type)
	}
	if at = r.Offset(); kind == token.KindNil && !n.Nillable() && !takesNil(n) {
		return at, fault.For(mismatch(r, kind, "a key"), n.Type)
	}
	if err := n.Decode(r, key); err != nil {
		return at, err
	}
	if kind == token.KindBytes && n.Kind == plan.Interface {
		key.Set(reflect.ValueOf(string(key.Elem().Bytes()))) // a slice cannot be a key
	}
	if !key.Comparable() {
		return at, unhashable(at)
	}
	return at, nil
}

func unhashable(at int) error {
	return fault.New(fault.ErrType, at, "the key holds an array, a map or bytes, which a Go map cannot take")
}

// A keySet holds the keys of one map so far. It is nil if duplicates are allowed.
type keySet map[any]bool

func newKeySet(in *token.Input) keySet {
	if in.Config.Has(config.RejectDuplicateKeys) {
		return keySet{}
	}
	return nil
}

func (s keySet) add(key any, at int) error {
	if s == nil {
		return nil
	}
	// These keys are decoded with pointers of their own, which == would compare.
	type spelled string
	type moment [3]int64
	switch k := key.(type) {
	case *big.Int:
		key = spelled(strconv.Itoa(k.Sign()) + ":" + string(k.Bytes()))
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
