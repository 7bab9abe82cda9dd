//go:build !godwit.safe

package jsonengine

import (
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// maxIdleItems is the most items of an any that a Reader keeps room for.
const maxIdleItems = 1 << 14

// anyValue reads the value at i into an interface that is nil.
func (r reader) anyValue(prog *readProgram, p *any, i int) (int, error) {
	x, next, err := r.dynamic(prog, i)
	if s := r.scratch(); cap(s.values) > maxIdleItems {
		s.values, s.keys = nil, nil
	}
	if *p = x; err != nil {
		return next, fault.For(err, prog.node.Type)
	}
	return next, nil
}

// dynamic is [walk.Any] for the value at i, which is no whitespace.
func (r reader) dynamic(prog *readProgram, i int) (any, int, error) {
	if data := r.Buf; i < len(data) {
		switch c := data[i]; {
		case c == '"':
			var s string
			if next := r.string(&s, i); next > 0 {
				return s, next, nil
			}
		case c == '{' && r.Depth < r.Config.MaxDepth && r.spend(int64(token.MapCost(token.Uncounted, token.AnyEntryCost))):
			return r.dynamicObject(prog, i)
		case c == '[' && r.Depth < r.Config.MaxDepth:
			return r.dynamicArray(prog, i)
		case c <= '9':
			if !r.Config.JSON.UseNumber {
				if f, next, ok := jsonwire.ParseFloat64(data, i); ok {
					return r.Slab.Float64(f, r.Rest(i)), next, nil
				}
			}
		case jsonwire.IsNull(data, i):
			return nil, i + len("null"), nil
		case jsonwire.IsTrue(data, i):
			return true, i + len("true"), nil
		case jsonwire.IsFalse(data, i):
			return false, i + len("false"), nil
		}
	}
	r.Pos = i
	x, err := walk.Any(r.Reader, prog.node.Planner)
	return x, r.Pos, err
}

// noItems is boxed once. It can be shared, since it has no element to change.
var noItems any = []any{}

func (r reader) dynamicArray(prog *readProgram, i int) (result any, _ int, _ error) {
	var t trouble
	s, start := r.scratch(), i
	base := len(s.values)
	i, g := r.open(i, ']')
	for g == gapItem {
		if !r.spend(2 * token.AnyCost) {
			t.note(r.Charge(1, 2*token.AnyCost, start))
			break
		}
		x, next, err := r.dynamic(prog, i)
		if err != nil && t.note(fault.At(err, fault.Index(len(s.values)-base))) {
			break
		}
		s.values = append(s.values, x)
		if i = next + 1; !tightComma(r.Buf, next) {
			i, g = advance(r.Buf, next, ']')
		}
	}
	items := s.values[base:]
	switch {
	case g == gapFault:
		t.note(r.gapError(i, len(items), ']'))
	case g == gapClose && len(items) == 0:
		result = noItems
	case g == gapClose:
		own := make([]any, len(items))
		copy(own, items)
		result = own
	}
	clear(items)
	s.values = s.values[:base]
	r.Depth--
	return result, i, t.err
}

func (r reader) dynamicObject(prog *readProgram, i int) (result any, _ int, _ error) {
	var t trouble
	s, start := r.scratch(), i
	base, keyBase := len(s.values), len(s.keys)
	i, g := r.open(i, '}')
	for g == gapItem {
		if !r.spend(token.AnyEntryCost) {
			t.note(r.Charge(1, token.AnyEntryCost, start))
			break
		}
		view, next, err := r.key(i)
		if err != nil {
			t.note(err)
			break
		}
		key := r.ownKey(view, i)
		if next < len(r.Buf) && r.Buf[next] == ' ' {
			next++
		}
		x, next, err := r.dynamic(prog, jsonwire.SkipSpace(r.Buf, next))
		if err != nil && t.note(fault.At(err, fault.Name(key))) {
			break
		}
		s.keys, s.values = append(s.keys, key), append(s.values, x)
		if i = next + 1; !tightComma(r.Buf, next) {
			i, g = advance(r.Buf, next, '}')
		}
	}
	keys, items := s.keys[keyBase:], s.values[base:]
	switch g {
	case gapFault:
		t.note(r.gapError(i, len(items), '}'))
	case gapClose:
		m := make(map[string]any, min(len(keys), token.MaxMapHint))
		for n, key := range keys {
			m[key] = items[n]
		}
		result = m
	}
	clear(keys)
	clear(items)
	s.keys, s.values = s.keys[:keyBase], s.values[:base]
	r.Depth--
	return result, i, t.err
}
