package walk

import (
	"github.com/godwit-codec/godwit/internal/fault"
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
			in.Leave()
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
