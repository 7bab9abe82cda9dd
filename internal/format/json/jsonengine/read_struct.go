//go:build !godwit.safe

package jsonengine

import (
	"bytes"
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
// Each turn of the loop takes the member at keyAt, for whose key s is the guess, and goes
// down through the labels. At read, a call has read a field's value, and its error still
// needs the field's step. At done, the member has ended, perhaps with an error that lets
// decoding go on. At stored, a field has been read without one. At ended, s is the next
// guess, and a comma or the closing brace follows.
func (r reader) structValue(prog *readProgram, p mem.Pointer, i int, met *metKeys) (int, error) {
	var (
		t     jsontoken.Trouble
		err   error
		g     jsontoken.Gap
		found *readStep
		keyAt int
		v     mem.Pointer
		op    getOp
	)
	s := prog.first
	r.Descend(1)
	keyAt = i + 1
	if keyAt < len(r.Buf) && r.at(keyAt) == '\n' {
		keyAt = r.afterSpaces(keyAt + 1)
	}
	if keyAt >= len(r.Buf) || r.at(keyAt) != '"' {
		keyAt, g = jsontoken.Open(r.Buf, i, '}')
		if g == jsontoken.GapFault {
			t.Note(r.Reader, r.GapError(keyAt, 0, '}'))
		}
		if g != jsontoken.GapItem {
			return r.leave(prog, keyAt, t)
		}
	}
	for {
		if s.matches(r.Buf, keyAt) && s.matchesMiddle(r.Buf, keyAt) {
			i = keyAt + len(s.key)
		} else {
			found, i, err = r.findField(prog, s, p, keyAt, met)
			if found == nil {
				goto done
			}
			s = found
		}
		v, op = mem.Add(p, s.offset), s.op
		if i+1 >= len(r.Buf) {
			op = getReference // for which the switch has no case
		} else if r.at(i) == ' ' {
			i++
		}
		if s.special {
			if met != nil {
				if (met.first&s.bit != 0 || s.bit == 0 && met.repeats(prog, s)) && prog.node.TracksKeys {
					r.Pos, err = i, token.DuplicateKey(keyAt)
					goto read
				}
				met.first |= s.bit
			}
			if op == getPointer && r.at(i) != 'n' && r.at(i) > ' ' && r.target((*mem.Pointer)(v), s.inner) {
				v, op = *(*mem.Pointer)(v), s.inner.op
			}
		}

		// The commonest cases are repeated from value, to save its call.
		switch op {
		case getBool:
			if i+len("false") > len(r.Buf) {
				break
			}
			if word := mem.Load32(mem.Data(r.Buf), i); word == 't'|'r'<<8|'u'<<16|'e'<<24 {
				*(*bool)(v), i = true, i+len("true")
				goto stored
			} else if word == 'f'|'a'<<8|'l'<<16|'s'<<24 && r.at(i+4) == 'e' {
				*(*bool)(v), i = false, i+len("false")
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
		case getInt8, getInt16, getInt32:
			if x, next, ok := jsonwire.ParseInt(r.Buf, i); ok && storeInt(op, v, x) {
				i = next
				goto stored
			}
		case getUint8, getUint16, getUint32:
			if x, next, ok := jsonwire.ParseUint(r.Buf, i); ok && storeUint(op, v, x) {
				i = next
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
		case getTime:
			if next := r.time((*time.Time)(v), i); next > 0 {
				i = next
				goto stored
			}
		case getStruct:
			if r.at(i) == '{' && r.Allows(r.Config.MaxDepth) {
				i, err = r.structValue(s.inner, v, i, nil)
				goto read
			}
		case getCheckedStruct:
			if r.at(i) == '{' && r.Allows(r.Config.MaxDepth) {
				i, err = r.checkedStruct(s.inner, v, i)
				goto read
			}
		case getSlice:
			if r.at(i) == '[' && r.Allows(r.Config.MaxDepth) {
				i, err = r.slice(s.inner, (*mem.Slice)(v), i)
				goto read
			}
		case getPointer, getAny: // whose first word is nil exactly if they are
			if *(*mem.Pointer)(v) == nil && jsonwire.IsNull(r.Buf, i) && s.keepsNil {
				i += len("null")
				goto stored
			}
		}
		if s.op == getEmbedded {
			i, err = r.embedded(s, p, i)
		} else {
			i, err = r.value(s.value, mem.Add(p, s.offset), i)
		}
	read:
		if err == nil {
			goto stored
		}
		s, err = s.next, fault.At(err, s.field.Step())
	done:
		if err != nil && t.Note(r.Reader, err) {
			break
		}
		goto ended
	stored:
		s = s.next
	ended:
		keyAt = i + 1
		if keyAt < len(r.Buf) && r.at(i) == ',' {
			if r.at(keyAt) == '"' {
				continue
			}
			if r.at(keyAt) == '\n' {
				keyAt = r.afterSpaces(keyAt + 1)
				if keyAt < len(r.Buf) && r.at(keyAt) == '"' {
					continue
				}
			}
			keyAt = jsonwire.SkipSpace(r.Buf, keyAt)
			if keyAt < len(r.Buf) {
				continue
			}
		} else if i < len(r.Buf) && r.at(i) == '}' {
			i++
			break
		}
		i, g = jsontoken.Advance(r.Buf, i, '}')
		if g == jsontoken.GapFault {
			t.Note(r.Reader, r.GapError(i, 1, '}'))
		}
		if g != jsontoken.GapItem {
			break
		}
		keyAt = i
	}
	if t.Err != nil {
		return r.leave(prog, i, t)
	}
	r.Leave()
	return i, nil
}

// target is [fast.Decoding.Target] for a pointer to a value of prog. The commonest
// targets are allocated as types that the compiler knows, which is sooner.
func (r reader) target(p *mem.Pointer, prog *readProgram) bool {
	size := int64(prog.typ.Size)
	if *p != nil || r.Spares != nil || r.Slab.SharesPointers() || size > r.Budget {
		return r.Target(p, prog.typ)
	}
	r.Budget -= size
	switch prog.op {
	case getString:
		*p = mem.Pointer(new(string))
	case getInt64, getUint64, getFloat64:
		*p = mem.Pointer(new(uint64))
	case getTime:
		*p = mem.Pointer(new(time.Time))
	default:
		*p = prog.typ.New()
	}
	return true
}

// metKeys are the keys that a checked struct has had so far.
type metKeys struct {
	walk.Tally
	first uint64 // the first 64 fields, which the Tally gets only at the end
	// The keys that are skipped lie on the reader's stack, from base on.
	skipped jsontoken.KeySet
	base    int
}

// repeats records a field that has no bit, and reports whether it has been met before.
func (met *metKeys) repeats(prog *readProgram, s *readStep) bool {
	had := met.Has(s.field.Position)
	met.Add(prog.node.Layout, s.field.Position)
	return had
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
		met.AddFirst(met.first)
		if err := met.Missing(l, i); err != nil {
			r.Pos = end
			return end, fault.For(err, prog.node.Type)
		}
	}
	return end, err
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
	var err error
	name, next := r.PlainKey(i)
	if next == 0 {
		name, next, err = r.key(i)
		if err != nil {
			return nil, next, err
		}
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
			colon := bytes.LastIndexByte(r.Buf[:i], ':') // the reference has passed no space after it
			return i, r.OverBudget(colon + 1)
		}
		p = *pointer
	}
	return r.value(s.value, mem.Add(p, s.field.Offset), i)
}
