//go:build !godwit.safe

package jsonengine

import (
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
	return !prog.node.Merges && !prog.node.TracksKeys || prog.entries.Len(p) == 0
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
	if fast.IsNilMap(p) && !r.Spend(cost.NewMap(token.Uncounted)) {
		return r.byReference(prog, p, i)
	}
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
		i, g = jsontoken.Advance(r.Buf, i, '}')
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

// entry reads the member at i, for the map at p, into l. Like encoding/json it
// keeps a value that had a soft error, and judges a key only after its value.
func (r reader) entry(prog *readProgram, p mem.Pointer, l *fast.List, i int, keys *mapKeys) (int, error) {
	view, next, err := r.key(i)
	if err != nil {
		return next, err
	}
	if !r.Spend(prog.node.Key.KeyCharge(len(view))) {
		return next, r.OverBudget(i)
	}
	m, key := prog.entries, prog.node.Key
	pair, parsed := m.Next(l), true
	var text string
	if key.Kind == plan.String {
		text = r.KeepKey(view, i+1)
		*(*string)(pair) = text
	} else {
		text, parsed = r.lasting(view, i), textkey.StoreInteger(key, pair, view)
	}
	next, err = r.value(prog.elem, mem.Add(pair, m.ValueOffset), next)
	keep := err == nil || fault.IsSoft(err)
	if keep && !parsed {
		keyErr := walk.ParseKey(key, m.Key(pair), text, i)
		keep = keyErr == nil
		if err == nil {
			err = keyErr
		}
	}
	if keep && prog.node.TracksKeys {
		usual := text
		if !parsed {
			usual = string(textkey.Speller(prog.node)(nil, pair))
		}
		if !r.PushKey(&keys.KeySet, keys.base, usual) {
			r.Pos, keep, err = next, false, token.DuplicateKey(i)
		}
	}
	if err != nil {
		step := fault.Name(text)
		step.Indexed = key.Kind != plan.String
		err = fault.At(err, step)
	}
	if keep {
		m.Gather(p, l)
	} else {
		m.Drop(l)
	}
	return next, err
}
