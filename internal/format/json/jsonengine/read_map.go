//go:build !godwit.safe

package jsonengine

import (
	"cmp"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/format/textkey"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// fillsAsNew reports whether the entries that the map at p has make no difference to decoding.
func (prog *readProgram) fillsAsNew(p mem.Pointer) bool {
	return !prog.node.Merges && !prog.node.TracksKeys || mem.MapLen(p) == 0
}

// A filling is the progress through one map.
type filling struct {
	jsontoken.Trouble
	list *fast.List

	// The current key stands at keyAt and has this text. parsed says that its pair holds it.
	keyAt  int
	text   string
	parsed bool

	// If duplicates are refused, the keys so far lie on the reader's stack from base on,
	// each integer in its usual form.
	keys jsontoken.KeySet
	base int
}

// mapValue reads the object at i into the map at p. Entries wait in a list, so
// that a new map is made at its final size.
func (r reader) mapValue(prog *readProgram, p mem.Pointer, i int) (int, error) {
	if prog.ofStrings && fast.IsNilMap(p) && r.Spares == nil {
		if end := r.fewPairs(prog, (*map[string]string)(p), i); end > 0 {
			return end, nil
		}
	}
	m, cost := prog.entries, &prog.node.Cost
	if fast.IsNilMap(p) && !r.Spend(cost.NewMap(token.Uncounted)) {
		return r.byReference(prog, p, i)
	}
	m.Revive(&r.Decoding, p)
	var f filling
	start := i
	f.list, f.base = m.Take(&r.Decoding), len(r.Scratch.Keys)
	i, g := r.open(i, '}')
	if g == jsontoken.GapFault {
		f.Note(r.Reader, r.GapError(i, 0, '}'))
	}
	for g == jsontoken.GapItem {
		if cost.Item > r.Budget { // before the list grows for it
			f.Note(r.Reader, r.OverBudget(start))
			break
		}
		var err error
		f.keyAt = i
		pair := m.Next(f.list)
		i = r.shortKey(prog, pair, i)
		if i > 0 {
			f.text, f.parsed = *(*string)(pair), true
		} else {
			i, err = r.entryKey(prog, &f, pair)
			if f.Note(r.Reader, err) {
				break
			}
		}
		if share := prog.node.ShareKey; share != nil {
			f.text = share(&r.Input, f.text)
			*(*string)(pair) = f.text
		}
		v := mem.Add(pair, m.ValueOffset)
		m.Inherit(&r.Decoding, p, pair, v)
		switch op := prog.elem.op; { // all but the last save the call of value
		case i >= len(r.Buf) || r.at(i) <= ' ':
			i, err = r.value(prog.elem, v, i)
		case op == getAny && prog.elem.node.PlainAny:
			i, err = r.anyValue(prog.elem, (*any)(v), i)
		case op == getSlice && r.at(i) == '[' && r.Allows(r.Config.MaxDepth):
			i, err = r.slice(prog.elem, (*mem.Slice)(v), i)
		default:
			i, err = r.value(prog.elem, v, i)
		}
		if err == nil && f.parsed && !prog.node.TracksKeys {
			m.Gather(p, f.list)
		} else if f.Note(r.Reader, r.oddEntry(prog, p, &f, i, err)) {
			break
		}
		if jsontoken.TightComma(r.Buf, i) {
			i++
		} else {
			i, g = jsontoken.Advance(r.Buf, i, '}')
			if g == jsontoken.GapFault {
				f.Note(r.Reader, r.GapError(i, 1, '}'))
			}
		}
	}
	if prog.node.TracksKeys {
		r.PopKeys(f.base)
	}
	m.Flush(p, f.list)
	m.Give(&r.Decoding, f.list)
	return r.leave(prog, i, f.Trouble)
}

// shortKey is entryKey for a short string of plain ASCII. For any other key it returns 0.
func (r reader) shortKey(prog *readProgram, pair mem.Pointer, i int) int {
	if r.at(i) != '"' || prog.node.Key.Kind != plan.String {
		return 0
	}
	end := jsonwire.ScanASCII(r.Buf, i+1)
	size := end - (i + 1)
	if !r.IsShort(i+1, uint64(size)) && !r.Aliases || end+1 >= len(r.Buf) || r.at(end) != '"' || r.at(end+1) != ':' || prog.node.Cost.Item > r.Budget-int64(size) {
		return 0
	}
	r.Budget -= prog.node.Cost.Item
	if r.Aliases {
		*(*string)(pair), r.Budget = mem.AsString(r.Buf[i+1:end]), r.Budget-int64(size)
	} else {
		*(*string)(pair) = r.KeepShort(i+1, size)
	}
	return end + len(`":`)
}

// entryKey pays for the next entry of f, which the budget covers, reads its key into pair, and returns the end of the colon.
func (r reader) entryKey(prog *readProgram, f *filling, pair mem.Pointer) (int, error) {
	r.Budget -= prog.node.Cost.Item
	view, next, err := r.key(f.keyAt)
	switch key := prog.node.Key; {
	case err != nil:
	case !r.Spend(key.KeyCharge(len(view))):
		err = r.OverBudget(f.keyAt)
	case key.Kind == plan.String:
		f.text, f.parsed = r.KeepKey(view, f.keyAt+1), true
		*(*string)(pair) = f.text
	default:
		f.text, f.parsed = r.lasting(view, f.keyAt), textkey.StoreInteger(key, pair, view)
	}
	return next, err
}

// oddEntry finishes the entry of f that runs to end. Its value has failed with err, or
// its key is yet to be parsed, or else may be a duplicate. Like encoding/json it keeps a
// value that had a soft error, and judges a key only after its value.
func (r reader) oddEntry(prog *readProgram, p mem.Pointer, f *filling, end int, err error) error {
	m, key, usual := prog.entries, prog.node.Key, f.text
	keep := err == nil || fault.IsSoft(err)
	if keep && !f.parsed {
		pair := m.Next(f.list)
		keyErr := key.Planner.Traits.Keys.Parse(key, m.Key(pair), f.text, f.keyAt)
		keep, usual, err = keyErr == nil, string(textkey.Speller(prog.node)(nil, pair)), cmp.Or(err, keyErr)
	}
	switch {
	case !keep:
		m.Drop(f.list)
	case !prog.node.TracksKeys:
		m.Gather(p, f.list)
	case !r.gatherUnique(m, p, f, usual):
		r.Pos, err = end, token.DuplicateKey(f.keyAt)
	}
	if err == nil {
		return nil
	}
	step := fault.Name(f.text)
	step.Indexed = key.Kind != plan.String
	return fault.At(err, step)
}

// gatherUnique takes the next pair of f, whose key has the given text, and reports
// false if that is a duplicate.
func (r reader) gatherUnique(m *fast.MapFiller, p mem.Pointer, f *filling, key string) bool {
	// No charge covers a long stack of keys. Under MaxMemory the map itself
	// takes over, and shows a duplicate by not growing.
	const unpaid = 64
	if r.Config.MaxMemory != 0 && len(r.Scratch.Keys)-f.base >= unpaid {
		before := mem.MapLen(p) + f.list.Value.Len
		m.Gather(p, f.list)
		m.Flush(p, f.list)
		return mem.MapLen(p) > before
	}
	if !r.PushKey(&f.keys, f.base, key) {
		m.Drop(f.list)
		return false
	}
	m.Gather(p, f.list)
	return true
}
