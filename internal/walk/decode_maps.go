package walk

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A MapFiller reads the entries of one map. A format whose reference reads lengths
// by itself shares it with this package.
type MapFiller struct {
	_ mem.Incomparable

	node   *plan.Node
	target reflect.Value
	paid   int  // how many of the entries to come have been paid for
	merges bool // a value starts as the one that the map has for its key
	// Duplicates are found in the target if looksUp is set, or else in seen if that is.
	looksUp    bool
	seen       *keySet
	at         int
	key, value reflect.Value // where an entry is read
}

// NewMapFiller returns the filler of the map v of n, whose input is at offset at.
func NewMapFiller(n *plan.Node, v reflect.Value, at int) *MapFiller {
	return &MapFiller{node: n, target: v, at: at}
}

// Start pays for the map, whose input states length, and makes it if it is nil.
func (f *MapFiller) Start(in *token.Input, length int) (err error) {
	n, v, at := f.node, f.target, f.at
	if n.Replaces {
		v.SetZero()
	}
	isEmpty := v.Len() == 0
	f.merges = n.Merges && !isEmpty
	if n.TracksKeys {
		kind := n.Key.Type.Kind()
		f.looksUp = isEmpty && (kind < reflect.Array || kind == reflect.String)
		if !f.looksUp {
			f.seen = new(keySet)
		}
	}
	f.paid, err = in.Reserve(&n.Cost, length, at)
	if err != nil || !isNil(v) {
		return err
	}
	if err := in.ChargeMap(&n.Cost, length, at); err != nil {
		return err
	}
	in.Revive(v, 0)
	if isNil(v) {
		v.Set(reflect.MakeMapWithSize(n.Type, min(f.paid, fast.MaxMapHint)))
	}
	return nil
}

func decodeMap(r token.Reader, n *plan.Node, v reflect.Value, kind token.Kind) error {
	f := NewMapFiller(n, v, r.Offset())
	if kind == token.KindArray && n.ScriptTables {
		return f.readEmptyArray(r)
	}
	_, err := ReadMap(r, func(length int) error { return f.Start(r.In(), length) }, func(int) error { return f.Entry(r) })
	return err
}

// readEmptyArray reads an array, which must be empty, as the map.
func (f *MapFiller) readEmptyArray(r token.Reader) error {
	if _, err := ReadArray(r, nil, func(int) error { return fault.Mismatch(f.at, "array", "map") }); err != nil {
		return err
	}
	return f.Start(r.In(), 0)
}

// DecodeMapEntry reads one key and its value, which have been paid for, into the
// map v, which is not nil. If n refuses duplicates, its keys are plain and v holds
// only what the same input has put there.
func DecodeMapEntry(r token.Reader, n *plan.Node, v reflect.Value) error {
	f := MapFiller{node: n, target: v, paid: 1, looksUp: n.TracksKeys}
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
//
//go:noinline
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
		return textEntriesOf(f.node.Planner).entry(*f, r, text, at)
	}
	var at int
	err := token.ReadKey(r, func() (err error) {
		at, err = decodeKey(r, f.node, f.key)
		return err
	})
	if err != nil {
		return err
	}
	if f.node.NilDeletes {
		if kind, _ := r.Peek(); kind == token.KindNil { // whoever reads the value meets any error again
			f.target.SetMapIndex(f.key, reflect.Value{})
			return r.Nil()
		}
	}
	if f.merges {
		f.node.Planner.Rules.Merge.MapValues(f.target, f.key, f.value)
	}
	err = f.checkUnique(r.In(), at)
	if err == nil {
		err = f.node.Elem.Decode(r, f.value)
	}
	if err != nil {
		return fault.At(err, fault.Key(f.key))
	}
	f.target.SetMapIndex(f.key, f.value)
	return nil
}

// MergeMapValue is plan.MergeRules.MapValues. It sets value to what the map m has for key, if anything.
func MergeMapValue(m, key, value reflect.Value) {
	if old := m.MapIndex(key); old.IsValid() {
		value.Set(old)
	}
}

// textEntry reads the value of the key that was view at offset at. As encoding/json
// does, it parses the key only then, and keeps a value that had a soft error.
func (f *MapFiller) textEntry(r token.Reader, view []byte, at int) error {
	n := f.node
	if !r.In().Spend(n.Key.KeyCharge(len(view))) {
		return r.In().OverBudget(at)
	}
	text := string(view)
	err := n.Elem.Decode(r, f.value)
	if err == nil || fault.IsSoft(err) {
		keyErr := n.Planner.Traits.Keys.Parse(n.Key, f.key, text, at)
		if keyErr == nil {
			keyErr = checkHashable(f.key, at)
		}
		if keyErr == nil {
			keyErr = f.checkUnique(r.In(), at)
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

// checkUnique refuses the key that has been read from offset at, if it is a duplicate
// and that is not allowed.
func (f *MapFiller) checkUnique(in *token.Input, at int) error {
	if f.seen == nil && !f.looksUp {
		return nil
	}
	return finderOf(in.Config).checkKey(in, f.seen, f.target, f.key, at)
}
