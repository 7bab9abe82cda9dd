package compactwalk

import (
	"bytes"
	"reflect"

	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/walk"
)

// Compact differs from package walk in how a container starts: an empty one leaves
// nil as it is and has no depth, and one of blank values has nothing to read.

func decodeSlice(r *compacttoken.Reader, n *plan.Node, v reflect.Value) error {
	at := r.Offset()
	length, err := r.Length()
	if err != nil {
		return err
	}
	if length == 0 {
		v.SetLen(0)
		return nil
	}
	f := walk.NewSliceFiller(n, v, at)
	if err := f.Start(r.In(), length); err != nil || compacttoken.Blank(n.Elem) {
		return err
	}
	return readItems(r, length, at, func(i int) error { return f.Element(r, i) })
}

func decodeMap(r *compacttoken.Reader, n *plan.Node, v reflect.Value) error {
	at := r.Offset()
	length, err := r.Length()
	if length == 0 {
		return err
	}
	f := walk.NewMapFiller(n, v, at)
	if err := f.Start(r.In(), length); err != nil {
		return err
	}
	if compacttoken.Blank(n.Key) && compacttoken.Blank(n.Elem) {
		length = min(length, 2) // all entries are alike, and the second shows that
	}
	var last []byte
	return readItems(r, length, at, func(int) error {
		start := r.Pos
		if err := f.Entry(r); err != nil || !r.RequiresCanonical() {
			return err
		}
		// No key is the start of another, so whole entries compare by key and then by value.
		entry := r.Buf[start:r.Pos]
		if bytes.Compare(last, entry) > 0 {
			return compacttoken.NotCanonical(start, "a key that is out of order")
		}
		last = entry
		return nil
	})
}

// readItems calls item for each of the count items of the container at offset at.
func readItems(r *compacttoken.Reader, count, at int, item func(i int) error) error {
	if err := r.Enter(at); err != nil {
		return err
	}
	for i := range count {
		if err := item(i); err != nil {
			return err
		}
	}
	r.Leave()
	return nil
}
