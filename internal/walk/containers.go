package walk

import (
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// ReadArray reads an array and returns its length. It calls start, unless that
// is nil, with the stated length, and element for each element. After a soft
// error it goes on, and returns the first such at the end.
func ReadArray(r token.Reader, start func(n int) error, element func(i int) error) (int, error) {
	return readContainer(r, false, start, element)
}

// ReadMap is [ReadArray] for a map; entry reads a key and its value.
func ReadMap(r token.Reader, start func(n int) error, entry func(i int) error) (int, error) {
	return readContainer(r, true, start, entry)
}

// ReadItems is [ReadArray] for the list n, and input of the given kind. If n takes a
// map, its keys and values are the items, in turn.
func ReadItems(r token.Reader, n *plan.Node, kind token.Kind, start func(length int) error, item func(i int) error) (int, error) {
	if kind != token.KindMap || !n.ItemsFrom.Has(kind) {
		return ReadArray(r, start, item)
	}
	entries, err := ReadMap(r, func(length int) error { return start(max(2*length, token.Uncounted)) }, func(i int) error {
		if err := token.ReadKey(r, func() error { return item(2 * i) }); err != nil {
			return err
		}
		return item(2*i + 1)
	})
	return 2 * entries, err
}

// Begin is r.BeginMap if isMap is set, and otherwise r.BeginArray.
func Begin(r token.Reader, isMap bool) (int, error) {
	if isMap {
		return r.BeginMap()
	}
	return r.BeginArray()
}

// Next is to r.NextEntry and r.NextElement what [Begin] is to theirs.
func Next(r token.Reader, isMap bool, n, i int) (bool, error) {
	if isMap {
		return r.NextEntry(n, i)
	}
	return r.NextElement(n, i)
}

func readContainer(r token.Reader, isMap bool, start, item func(int) error) (int, error) {
	in, at := r.In(), r.Offset()
	n, err := Begin(r, isMap)
	if err == nil {
		err = in.Enter(at)
	}
	if err == nil && start != nil {
		err = start(n)
	}
	if err != nil {
		return 0, err
	}
	var first error
	for i := 0; ; i++ {
		more, err := Next(r, isMap, n, i)
		if err != nil {
			return i, err
		}
		if !more {
			in.Leave()
			return i, first
		}
		if err := item(i); err != nil && !in.Pass(&first, err) {
			return i, first
		}
	}
}

// AtIndex returns err, which may be nil, with the step to element i.
func AtIndex(err error, i int) error {
	if err == nil {
		return nil
	}
	return fault.At(err, fault.Index(i))
}
