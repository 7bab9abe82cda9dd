package walk

import (
	"reflect"
	"slices"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A Reader's Skip and Raw check only that a value is well formed, which is what lets a
// stream go on after a value that was refused. The functions here also refuse a
// duplicate key anywhere in the value, if the options say so.

// Skip consumes a value that has no target.
func Skip(r token.Reader, p *plan.Planner) error {
	if !p.Config.Has(config.RejectDuplicateKeys) || p.Traits.Positional {
		return r.Skip()
	}
	return finderOf(p.Config).skip(r, p)
}

// Raw consumes a value and returns a view of its encoding.
func Raw(r token.Reader, p *plan.Planner) ([]byte, error) {
	if err := CheckKeys(r, p); err != nil {
		return nil, err
	}
	return r.Raw()
}

// CheckKeys looks over the next value, and consumes nothing unless that fails.
func CheckKeys(r token.Reader, p *plan.Planner) error {
	if !p.Config.Has(config.RejectDuplicateKeys) {
		return nil
	}
	start := r.Mark()
	err := finderOf(p.Config).skip(r, p)
	if err == nil {
		r.Rewind(start)
	}
	return err
}

func skipUnique(r token.Reader, p *plan.Planner) error {
	switch kind, err := r.Peek(); {
	case err != nil:
		return err
	case kind == token.KindTag:
		return readTagged(r, func(uint64) error { return skipUnique(r, p) })
	case kind == token.KindMap, kind == token.KindArray && p.Traits.IndexesAreKeys && opensAsMap(r):
		return skipUniqueEntries(r, p)
	case kind == token.KindArray:
		_, err := ReadArray(r, nil, func(i int) error { return AtIndex(skipUnique(r, p), i) })
		return err
	}
	return r.Skip()
}

// opensAsMap reports whether the array that is next has indexes to read as keys. Read
// so, it may have gaps, as a map whose keys happen to be numbers does.
func opensAsMap(r token.Reader) bool {
	start := r.Mark()
	length, err := r.BeginArray()
	r.Rewind(start)
	if err == nil && length == 0 {
		return false
	}
	_, err = r.BeginMap()
	r.Rewind(start)
	return err == nil
}

// keysInArray is how many keys of a skipped map are kept without a keySet.
const keysInArray = 8

func skipUniqueEntries(r token.Reader, p *plan.Planner) error {
	var first [keysInArray]any // which spares most maps a keySet
	var rest keySet
	_, err := ReadMap(r, nil, func(i int) error {
		at := r.Offset()
		key, err := skippedKey(r, p)
		if err != nil {
			return err
		}
		identity, size := identityOf(key)
		switch {
		case slices.Contains(first[:min(i, len(first))], identity):
			err = token.DuplicateKey(at)
		case i < len(first):
			first[i] = identity
			err = r.In().Charge(1, size, at)
		default:
			err = rest.add(r.In(), identity, at)
		}
		if err == nil {
			err = skipUnique(r, p)
		}
		if err != nil {
			return fault.At(err, fault.Key(reflect.ValueOf(key)))
		}
		return nil
	})
	return err
}

// skippedKey reads a key as an empty interface would hold it. One that no Go map can
// take, or that an extension might convert, is known by its encoding instead.
func skippedKey(r token.Reader, p *plan.Planner) (any, error) {
	type encoded struct{ bytes string }
	if p.Traits.Text {
		return anyKey(r, p)
	}
	switch kind, err := r.Peek(); {
	case err != nil:
		return nil, err
	case kind != token.KindArray && kind != token.KindMap && kind != token.KindTag && kind != token.KindExt:
		return anyKey(r, p)
	}
	at := r.Offset()
	view, err := Raw(r, p)
	if err != nil {
		return nil, err
	}
	text, err := ownText(r.In(), view, at)
	return encoded{text}, err
}
