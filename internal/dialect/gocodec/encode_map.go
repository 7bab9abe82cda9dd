package gocodec

import (
	"bytes"
	"cmp"
	"reflect"
	"slices"
	"time"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
)

// An entry holds addressable copies of a key and its value.
type entry struct {
	key, value reflect.Value
	encoded    []byte // the key, if its bytes decide the order
}

func newEntry(n *plan.Node) entry {
	return entry{key: reflect.New(n.Type.Key()).Elem(), value: reflect.New(n.Type.Elem()).Elem()}
}

func (e *Encoder) mapping(n *plan.Node, v reflect.Value) error {
	if e.Options.Encode.Canonical {
		return e.sortedMapping(n, v)
	}
	x, iter := newEntry(n), v.MapRange()
	return e.entries(v.Len(), func(int) error {
		if !iter.Next() {
			return fault.Usage("the map shrank while it was being encoded")
		}
		x.key.SetIterKey(iter)
		x.value.SetIterValue(iter)
		return e.child(n.Key, x.key)
	}, func(int) error { return atKey(e.child(n.Elem, x.value), x.key) })
}

func atKey(err error, key reflect.Value) error {
	if err == nil {
		return nil
	}
	return fault.At(err, fault.Key(key))
}

func (e *Encoder) sortedMapping(n *plan.Node, v reflect.Value) error {
	entries := entriesOf(v)
	writeKey := func(i int) error { return e.child(n.Key, entries[i].key) }
	order := naturalOrder(n.Type.Key())
	if n.Type.Key() == timeType {
		writeKey = func(i int) error { return e.w.Time(timeAt(entries[i].key)) }
	} else if order == nil {
		if err := e.encodeKeys(n.Key, entries); err != nil {
			return err
		}
		order = func(a, b entry) int { return bytes.Compare(a.encoded, b.encoded) }
		writeKey = func(i int) error { return e.verbatim(entries[i].encoded) }
	}
	slices.SortFunc(entries, order)
	return e.entries(len(entries), writeKey, func(i int) error {
		return atKey(e.child(n.Elem, entries[i].value), entries[i].key)
	})
}

func entriesOf(m reflect.Value) []entry {
	count := m.Len()
	keys := reflect.MakeSlice(reflect.SliceOf(m.Type().Key()), count, count)
	values := reflect.MakeSlice(reflect.SliceOf(m.Type().Elem()), count, count)
	entries := make([]entry, 0, count)
	for iter := m.MapRange(); len(entries) < count && iter.Next(); {
		x := entry{key: keys.Index(len(entries)), value: values.Index(len(entries))}
		x.key.SetIterKey(iter)
		x.value.SetIterValue(iter)
		entries = append(entries, x)
	}
	return entries
}

func timeAt(v reflect.Value) time.Time { return *v.Addr().Interface().(*time.Time) }

// naturalOrder compares keys of type t by value. It is nil if their encodings decide.
func naturalOrder(t reflect.Type) func(a, b entry) int {
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.String:
		return func(a, b entry) int { return cmp.Compare(a.key.String(), b.key.String()) }
	case t.Kind() == reflect.Bool:
		return func(a, _ entry) int { return map[bool]int{false: -1, true: 1}[a.key.Bool()] }
	case zero.CanInt():
		return func(a, b entry) int { return cmp.Compare(a.key.Int(), b.key.Int()) }
	case zero.CanUint():
		return func(a, b entry) int { return cmp.Compare(a.key.Uint(), b.key.Uint()) }
	case zero.CanFloat():
		return func(a, b entry) int { return cmp.Compare(a.key.Float(), b.key.Float()) }
	case t == timeType:
		return func(a, b entry) int { return timeAt(a.key).Compare(timeAt(b.key)) }
	}
	return nil
}

// encodeKeys writes each key aside. They get no symbols, whose ids would clash
// with those of the stream.
func (e *Encoder) encodeKeys(n *plan.Node, entries []entry) error {
	_, err := e.aside(func(side *Encoder) error {
		if err := side.out.Enter(); err != nil {
			return err
		}
		side.out.Isolated++
		for i := range entries {
			start := len(side.out.Buf)
			side.inKey = true
			if err := side.child(n, entries[i].key); err != nil {
				return err
			}
			// go-codec lays these keys out as it does a whole value.
			if e.JSON.Indent != 0 {
				side.indentFrom(start)
			}
			if e.JSON.TermWhitespace && side.inKey {
				side.out.Buf = append(side.out.Buf, '\n')
			} else if e.JSON.TermWhitespace {
				side.out.Buf = append(side.out.Buf, ' ')
			}
			entries[i].encoded = side.out.Buf[start:]
		}
		return nil
	})
	return err
}
