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

// mapValue reads the object at i into the map at p. Entries wait in a list, so
// that a new map is made at its final size.
func (r reader) mapValue(prog *readProgram, p mem.Pointer, i int) (int, error) {
	var t jsontoken.Trouble
	start, cost := i, &prog.node.Cost
	if fast.IsNilMap(p) && !r.Spend(cost.NewMap(token.Uncounted)) {
		return r.byReference(prog, p, i)
	}
	l, count := prog.entries.Take(&r.Decoding), 0
	i, g := r.open(i, '}')
	for g == jsontoken.GapItem {
		if !r.Spend(cost.Item) {
			t.Note(r.Reader, r.OverBudget(start))
			break
		}
		var err error
		i, err = r.entry(prog, p, l, i)
		if err != nil && t.Note(r.Reader, err) {
			break
		}
		count++
		i, g = jsontoken.Advance(r.Buf, i, '}')
	}
	if g == jsontoken.GapFault {
		t.Note(r.Reader, r.GapError(i, count, '}'))
	}
	prog.entries.Flush(p, l)
	prog.entries.Give(&r.Decoding, l)
	return r.leave(prog, i, t)
}

// entry reads the member at i, for the map at p, into l. Like encoding/json it
// keeps a value that had a soft error, and judges a key only after its value.
func (r reader) entry(prog *readProgram, p mem.Pointer, l *fast.List, i int) (int, error) {
	view, next, err := r.key(i)
	if err != nil {
		return next, err
	}
	if !r.Spend(prog.node.Key.KeyCharge(len(view))) {
		return next, r.OverBudget(i)
	}
	m, key := prog.entries, prog.node.Key
	pair, parsed := m.Next(l), true
	var text string // of a key that is not parsed
	if key.Kind == plan.String {
		*(*string)(pair) = r.KeepKey(view, i+1)
	} else if !textkey.StoreInteger(key, pair, view) {
		text, parsed = string(view), false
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
	if err != nil {
		step := fault.Step{Name: fault.Clip(text), Indexed: true}
		if parsed {
			step = fault.Key(m.Key(pair))
		}
		err = fault.At(err, step)
	}
	if keep {
		m.Gather(p, l)
	} else {
		m.Drop(l)
	}
	return next, err
}
