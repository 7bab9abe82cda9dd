//go:build !godwit.safe

package jsonengine

import (
	"time"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// structValue reads the object at i. It expects the keys in the order of the fields, and
// looks one up only when that guess is wrong. met is nil unless the struct is checked.
//
// Each member goes down through the labels. At find, s is a
// guess that has not been borne out. At value, s has the key that stood at keyAt. At read,
// a call has read the field's value, and its error still needs the field's step. At stored,
// the field is done with. At ended, s is the next guess, and a comma or the brace follows.
func (r reader) structValue(prog *readProgram, p mem.Pointer, i int, met *metKeys) (int, error) {
	var t jsontoken.Trouble
	i, g := r.open(i, '}')
	if g == jsontoken.GapFault {
		t.Note(r.Reader, r.GapError(i, 0, '}'))
	}
	if g != jsontoken.GapItem {
		return r.leave(prog, i, t)
	}
	var err error
	var found *readStep
	s, keyAt := prog.first, i
	if s.matches(r.Buf, i) && s.matchesMiddle(r.Buf, i) {
		i += len(s.key)
		goto value
	}
find:
	keyAt = i
	found, i, err = r.findField(prog, s, p, i, met)
	if found == nil {
		if err != nil && t.Note(r.Reader, err) {
			return r.leave(prog, i, t)
		}
		goto ended
	}
	s = found

value:
	if met != nil {
		if met.Has(s.position) && prog.node.TracksKeys {
			r.Pos, err = i, token.DuplicateKey(keyAt)
			goto read
		}
		met.Add(prog.node.Layout, s.position)
	}
	// The commonest cases are repeated from value, to save its call.
	if i+1 < len(r.Buf) {
		if r.at(i) == ' ' {
			i++
		}
		v, op := mem.Add(p, s.offset), s.op
		if op == getPointer && r.at(i) != 'n' && r.at(i) > ' ' && r.Target((*mem.Pointer)(v), s.inner.typ) {
			v, op = *(*mem.Pointer)(v), s.inner.op
		}
		switch op {
		case getBool:
			if jsonwire.IsFalse(r.Buf, i) {
				*(*bool)(v), i = false, i+len("false")
				goto stored
			} else if jsonwire.IsTrue(r.Buf, i) {
				*(*bool)(v), i = true, i+len("true")
				goto stored
			}
		case getInt64:
			if x, next, ok := jsonwire.ParseInt(r.Buf, i); ok {
				*(*int64)(v), i = x, next
				goto stored
			}
		case getUint64:
			if x, next, ok := jsonwire.ParseUint(r.Buf, i); ok {
				*(*uint64)(v), i = x, next
				goto stored
			}
		case getFloat64:
			if f, next, ok := jsonwire.ParseFloat64(r.Buf, i); ok {
				*(*float64)(v), i = f, next
				goto stored
			}
		case getString:
			if r.at(i) != '"' {
				break
			}
			end := jsonwire.ScanASCII(r.Buf, i+1)
			if size := end - (i + 1); r.IsShort(i+1, uint64(size)) && end < len(r.Buf) && r.at(end) == '"' {
				*(*string)(v), i = r.KeepShort(i+1, size), end+1
				goto stored
			}
			if next := r.stringAfter((*string)(v), i, end); next > 0 {
				i = next
				goto stored
			}
		case getStruct:
			if r.at(i) == '{' && r.Allows(r.Config.MaxDepth) {
				i, err = r.structValue(s.inner, v, i, nil)
				goto read
			}
		case getSlice:
			if r.at(i) == '[' && r.Allows(r.Config.MaxDepth) {
				i, err = r.slice(s.inner, (*mem.Slice)(v), i)
				goto read
			}
		case getTime:
			if next := r.time((*time.Time)(v), i); next > 0 {
				i = next
				goto stored
			}
		case getPointer, getAny: // whose first word is nil exactly if they are
			if *(*mem.Pointer)(v) == nil && jsonwire.IsNull(r.Buf, i) && s.keepsNil {
				i += len("null")
				goto stored
			}
		}
	}
	if s.op == getEmbedded {
		i, err = r.embedded(s, p, i)
	} else {
		i, err = r.value(s.value, mem.Add(p, s.offset), i)
	}
read:
	if err != nil && t.Note(r.Reader, fault.At(err, s.field.Step())) {
		return r.leave(prog, i, t)
	}
stored:
	s = s.next
ended:
	if i+1 < len(r.Buf) && r.at(i) == ',' {
		keyAt = i + 1
		if r.at(keyAt) == '\n' {
			keyAt = r.afterSpaces(keyAt + 1)
		}
		if s.matches(r.Buf, keyAt) && s.matchesMiddle(r.Buf, keyAt) {
			i = keyAt + len(s.key)
			goto value
		}
		if keyAt < len(r.Buf) && r.at(keyAt) == '"' {
			i = keyAt
			goto find
		}
	} else if i < len(r.Buf) && r.at(i) == '}' {
		return r.leave(prog, i+1, t)
	}
	i, g = jsontoken.Advance(r.Buf, i, '}')
	switch {
	case g == jsontoken.GapFault:
		t.Note(r.Reader, r.GapError(i, 1, '}'))
	case g == jsontoken.GapClose:
	case s.matches(r.Buf, i) && s.matchesMiddle(r.Buf, i):
		keyAt, i = i, i+len(s.key)
		goto value
	default:
		goto find
	}
	return r.leave(prog, i, t)
}

// metKeys are the keys that a checked struct has had so far.
type metKeys struct {
	walk.Tally
	// The keys that are skipped lie on the reader's stack, from base on.
	skipped jsontoken.KeySet
	base    int
}

// checkedStruct is structValue for a struct that refuses duplicates or has required fields.
func (r reader) checkedStruct(prog *readProgram, p mem.Pointer, i int) (int, error) {
	var met metKeys
	met.base = len(r.Scratch.Keys)
	end, err := r.structValue(prog, p, i, &met)
	if len(r.Scratch.Keys) > met.base {
		r.PopKeys(met.base)
	}
	if l := prog.node.Layout; err == nil && l.HasRequired {
		if err := met.Missing(l, i); err != nil {
			r.Pos = end
			return end, fault.For(err, prog.node.Type)
		}
	}
	return end, err
}

// matches reports whether data[i:] has the first and last eight bytes of the key.
func (s *readStep) matches(data []byte, i int) bool {
	return i+s.tailAt+8 <= len(data) &&
		mem.Load64(mem.Data(data), i)&s.mask == s.head && mem.Load64(mem.Data(data), i+s.tailAt)&s.mask == s.tail
}

// matchesMiddle compares the rest, once matches has shown that it lies in data.
func (s *readStep) matchesMiddle(data []byte, i int) bool {
	for at := 8; at < s.tailAt; at += 8 {
		if mem.Load64(mem.Data(data), i+at) != mem.Load64(mem.StringData(s.key), at) {
			return false
		}
	}
	return true
}

// findField reads the key at i, which is not the one guessed. If no field has
// that key it returns no step, having dealt with the value too.
func (r reader) findField(prog *readProgram, guess *readStep, p mem.Pointer, i int, met *metKeys) (*readStep, int, error) {
	if s := guess.next; s.matches(r.Buf, i) && s.matchesMiddle(r.Buf, i) {
		return s, i + len(s.key), nil
	}
	if s := prog.byKey.find(r.Buf, i); s != nil {
		return s, i + len(s.key), nil
	}
	n := prog.node
	name, next, err := r.key(i)
	if err != nil {
		return nil, next, err
	}
	if f := n.Layout.Lookup(name); f != nil {
		return &prog.steps[f.Position], next, nil
	}
	if n.RefusesUnknown || n.Layout.CatchAll != nil {
		if met == nil {
			met = new(metKeys)
		}
		r.Pos = i
		_, err = met.Entry(r.Reader, n, prog.typ.Value(p))
		return nil, r.Pos, err
	}
	key := mem.AsString(name) // which lasts, since only a search for duplicates reads strings as it skips
	if n.TracksKeys {
		key = r.lasting(name, i)
		r.Pos, err = next, r.admitSkipped(met, key, i)
	}
	if err == nil {
		next, err = r.skip(n, next)
	}
	if err != nil {
		err = fault.At(err, fault.Name(key))
	}
	return nil, next, err
}

// admitSkipped pays for a key from offset at that selects no field, or refuses it as a duplicate.
func (r reader) admitSkipped(met *metKeys, key string, at int) error {
	cost := walk.UnknownKeyCost(len(r.Scratch.Keys) - met.base)
	switch {
	case !r.Spend(int64(len(key))):
		return r.OverBudget(at)
	case !r.PushKey(&met.skipped, met.base, key):
		return token.DuplicateKey(at)
	case !r.Spend(cost):
		return r.OverBudget(at)
	}
	return nil
}

// embedded reads a field of the struct at p, and makes the embedded structs on the way.
func (r reader) embedded(s *readStep, p mem.Pointer, i int) (int, error) {
	for k, t := range s.via {
		pointer := (*mem.Pointer)(mem.Add(p, s.field.Via[k].Offset))
		if !r.Target(pointer, t) {
			return i, r.OverBudget(i)
		}
		p = *pointer
	}
	return r.value(s.value, mem.Add(p, s.field.Offset), i)
}
