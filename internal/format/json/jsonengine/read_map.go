//go:build !godwit.safe

package jsonengine

import (
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// mapValue reads the object at i into the map at p. Entries wait in a list, so
// that a new map is made at its final size.
func (r reader) mapValue(prog *readProgram, p mem.Pointer, i int) (int, error) {
	var t trouble
	k, start, cost := &prog.list, i, walk.EntrySize(prog.node)
	if *(*mem.Pointer)(p) == nil && !r.spend(int64(token.MapCost(token.Uncounted, cost))) {
		return r.byReference(prog, p, i)
	}
	l, count := r.scratch().take(k), 0
	i, g := r.open(i, '}')
	for g == gapItem {
		if l.Len == token.MaxMapHint {
			prog.store(p, l)
		}
		err := r.Charge(1, cost, start)
		if err == nil {
			if l.Len == l.Cap {
				k.item.Grow(&l.Slice, max(l.Len, 4))
			}
			i, err = r.entry(prog, l, i)
		}
		if err != nil && t.note(err) {
			break
		}
		count++
		i, g = advance(r.Buf, i, '}')
	}
	if g == gapFault {
		t.note(r.gapError(i, count, '}'))
	}
	prog.store(p, l)
	r.scratch().give(k, l)
	return r.leave(prog, i, t)
}

// store empties l into the map at p.
func (prog *readProgram) store(p mem.Pointer, l *list) {
	if *(*mem.Pointer)(p) == nil {
		prog.entries.Make(p, l.Len)
	}
	for n := range l.Len {
		prog.entries.Move(p, mem.Add(l.Data, prog.list.bytes(n)))
	}
	l.Len = 0
}

// entry adds the member at i to l, which has room for it. Like encoding/json it
// keeps a value that had a soft error, and judges a key only after its value.
func (r reader) entry(prog *readProgram, l *list, i int) (int, error) {
	view, next, err := r.key(i)
	if err != nil {
		return next, err
	}
	pair, key := mem.Add(l.Data, prog.list.bytes(l.Len)), prog.node.Key
	var text string
	parsed := key.Kind == plan.String
	if parsed {
		text = r.ownKey(view, i)
		*(*string)(pair) = text
	} else if parsed = storeText(key, pair, view); !parsed {
		text = string(view)
	}

	next, err = r.value(prog.elem, mem.Add(pair, prog.entries.ValueOffset), next)
	keep := err == nil || fault.IsSoft(err)
	if keep && !parsed {
		keyErr := walk.ParseKey(key, prog.entries.Pair.Value(pair).Field(0), text, i)
		if keep = keyErr == nil; err == nil {
			err = keyErr
		}
	}
	if err != nil {
		step := fault.Step{Name: fault.Clip(text), Indexed: true}
		if parsed {
			step = fault.Key(prog.entries.Pair.Value(pair).Field(0))
		}
		err = fault.At(err, step)
	}
	if keep {
		l.Len++
	} else {
		prog.entries.Pair.Clear(pair, 1)
	}
	return next, err
}

// storeText stores an integer of n's type at p, if text is its usual form.
func storeText(n *plan.Node, p mem.Pointer, text []byte) bool {
	if n.Kind == plan.Int {
		x, end, ok := jsonwire.ParseInt(text, 0)
		return ok && end == len(text) && (x != 0 || end == 1) && storeInt(bySize(getInt8, n.Bits), p, x)
	}
	x, end, ok := jsonwire.ParseUint(text, 0)
	return ok && end == len(text) && storeUint(bySize(getUint8, n.Bits), p, x)
}
