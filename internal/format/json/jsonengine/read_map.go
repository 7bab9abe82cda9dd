//go:build !godwit.safe

package jsonengine

import (
	"cmp"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/textkey"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// fillsAsNew reports whether the entries that the map at p has make no difference to decoding.
func (prog *readProgram) fillsAsNew(p mem.Pointer) bool {
	return !prog.node.Merges && !prog.node.TracksKeys || mem.MapLen(p) == 0
}

// mapKeys are the keys so far of a map that refuses duplicates. They lie on the
// reader's stack from base on, each integer in its usual form.
type mapKeys struct {
	jsontoken.KeySet
	base int
}

// mapValue reads the object at i into the map at p. Entries wait in a list, so
// that a new map is made at its final size.
func (r reader) mapValue(prog *readProgram, p mem.Pointer, i int) (int, error) {
	var t jsontoken.Trouble
	start, cost := i, &prog.node.Cost
	if prog.ofStrings && fast.IsNilMap(p) && r.Spares == nil && !r.Aliases { // under which keys are copied and values are not
		if end := r.fewPairs(prog, (*map[string]string)(p), i); end > 0 {
			return end, nil
		}
	}
	if fast.IsNilMap(p) && !r.Spend(cost.NewMap(token.Uncounted)) {
		return r.byReference(prog, p, i)
	}
	prog.entries.Revive(&r.Decoding, p)
	var keys mapKeys
	keys.base = len(r.Scratch.Keys)
	l, count := prog.entries.Take(&r.Decoding), 0
	i, g := r.open(i, '}')
	for g == jsontoken.GapItem {
		if !r.Spend(cost.Item) {
			t.Note(r.Reader, r.OverBudget(start))
			break
		}
		var err error
		i, err = r.entry(prog, p, l, i, &keys)
		if err != nil && t.Note(r.Reader, err) {
			break
		}
		count++
		if jsontoken.TightComma(r.Buf, i) {
			i++
		} else {
			i, g = jsontoken.Advance(r.Buf, i, '}')
		}
	}
	if g == jsontoken.GapFault {
		t.Note(r.Reader, r.GapError(i, count, '}'))
	}
	if prog.node.TracksKeys {
		r.PopKeys(keys.base)
	}
	prog.entries.Flush(p, l)
	prog.entries.Give(&r.Decoding, l)
	return r.leave(prog, i, t)
}

// entry reads the member at i, for the map at p, into l.
func (r reader) entry(prog *readProgram, p mem.Pointer, l *fast.List, i int, keys *mapKeys) (_ int, err error) {
	view, next := r.PlainKey(i)
	if next == 0 {
		view, next, err = r.key(i)
		if err != nil {
			return next, err
		}
	}
	m, key := prog.entries, prog.node.Key
	if !r.Spend(key.KeyCharge(len(view))) {
		return next, r.OverBudget(i)
	}
	pair, parsed := m.Next(l), true
	var text string
	if key.Kind == plan.String {
		text = r.KeepKey(view, i+1)
		*(*string)(pair) = text
	} else {
		text, parsed = r.lasting(view, i), textkey.StoreInteger(key, pair, view)
	}
	v, end := mem.Add(pair, m.ValueOffset), 0
	m.Inherit(&r.Decoding, p, pair, v)
	switch { // to save the call of value
	case next >= len(r.Buf):
	case prog.elem.op == getString && r.at(next) == '"':
		end = r.string((*string)(v), next)
	case prog.elem.op == getAny && r.at(next) > ' ' && prog.elem.node.PlainAny:
		end, err = r.anyValue(prog.elem, (*any)(v), next)
	}
	if end == 0 && err == nil {
		end, err = r.value(prog.elem, v, next)
	}
	if err != nil || !parsed || prog.node.TracksKeys && !r.PushKey(&keys.KeySet, keys.base, text) {
		return end, r.oddEntry(prog, p, l, i, end, text, parsed, keys, err)
	}
	m.Gather(p, l)
	return end, nil
}

// oddEntry finishes the entry from i to end, whose key has the given text. Its value has
// failed with err, or its key is yet to be parsed, or else is a duplicate. Like
// encoding/json it keeps a value that had a soft error, and judges a key only after its value.
func (r reader) oddEntry(prog *readProgram, p mem.Pointer, l *fast.List, i, end int, text string, parsed bool, keys *mapKeys, err error) error {
	m, key, usual := prog.entries, prog.node.Key, text
	keep := err == nil || fault.IsSoft(err)
	if keep && !parsed {
		keyErr := walk.ParseKey(key, m.Key(m.Next(l)), text, i)
		keep, usual, err = keyErr == nil, string(textkey.Speller(prog.node)(nil, m.Next(l))), cmp.Or(err, keyErr)
	}
	if keep && prog.node.TracksKeys && !r.PushKey(&keys.KeySet, keys.base, usual) {
		r.Pos, keep, err = end, false, token.DuplicateKey(i)
	}
	if keep {
		m.Gather(p, l)
	} else {
		m.Drop(l)
	}
	if err == nil {
		return nil
	}
	step := fault.Name(text)
	step.Indexed = key.Kind != plan.String
	return fault.At(err, step)
}
