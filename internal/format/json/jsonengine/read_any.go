//go:build !godwit.safe

package jsonengine

import (
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// anyValue reads the value at i into an interface that is nil.
func (r reader) anyValue(prog *readProgram, p *any, i int) (int, error) {
	x, next, err := r.dynamic(prog, i)
	r.Scratch.TrimStacks()
	*p = x
	if err != nil {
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
				return r.BoxString(s), next, nil
			}
		case c == '{' && r.Allows(r.Config.MaxDepth) && r.Spend(prog.anyCosts.Map.NewMap(token.Uncounted)):
			return r.dynamicObject(prog, i)
		case c == '[' && r.Allows(r.Config.MaxDepth):
			return r.dynamicArray(prog, i)
		case c <= '9':
			if !r.Config.JSON.UseNumber {
				if f, next, ok := jsonwire.ParseFloat64(data, i); ok {
					return r.BoxFloat(f, i), next, nil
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

func (r reader) dynamicArray(prog *readProgram, i int) (result any, _ int, _ error) {
	var t jsontoken.Trouble
	s, start := &r.Scratch, i
	base := len(s.Values)
	i, g := r.open(i, ']')
	for g == jsontoken.GapItem {
		if !r.Spend(prog.anyCosts.GrowingList.Item) {
			t.Note(r.Reader, r.OverBudget(start))
			break
		}
		x, next, err := r.dynamic(prog, i)
		if err != nil && t.Note(r.Reader, fault.At(err, fault.Index(len(s.Values)-base))) {
			break
		}
		s.Values = append(s.Values, x)
		i = next + 1
		if !jsontoken.TightComma(r.Buf, next) {
			i, g = jsontoken.Advance(r.Buf, next, ']')
		}
	}
	items := s.Values[base:]
	switch {
	case g == jsontoken.GapFault:
		t.Note(r.Reader, r.GapError(i, len(items), ']'))
	case g == jsontoken.GapClose && len(items) == 0:
		result = fast.EmptyList
	case g == jsontoken.GapClose:
		own := make([]any, len(items))
		copy(own, items)
		result = own
	}
	clear(items)
	s.Values = s.Values[:base]
	r.Leave()
	return result, i, t.Err
}

func (r reader) dynamicObject(prog *readProgram, i int) (result any, _ int, _ error) {
	var t jsontoken.Trouble
	s, start := &r.Scratch, i
	var met jsontoken.KeySet
	base, keyBase := len(s.Values), len(s.Keys)
	i, g := r.open(i, '}')
	for g == jsontoken.GapItem {
		if !r.Spend(prog.anyCosts.Map.Item) {
			t.Note(r.Reader, r.OverBudget(start))
			break
		}
		view, next, err := r.key(i)
		if err == nil && !r.Spend(int64(len(view))) {
			err = r.OverBudget(i)
		}
		if err != nil {
			t.Note(r.Reader, err)
			break
		}
		key := r.KeepKey(view, i+1)
		if prog.node.TracksKeys && met.Repeats(s.Keys[keyBase:], key) {
			r.Pos = next
			t.Note(r.Reader, fault.At(token.DuplicateKey(i), fault.Name(key)))
			break
		}
		x, next, err := r.dynamic(prog, jsonwire.SkipSpace(r.Buf, jsontoken.AfterSpace(r.Buf, next)))
		if err != nil && t.Note(r.Reader, fault.At(err, fault.Name(key))) {
			break
		}
		s.Keys, s.Values = append(s.Keys, key), append(s.Values, x)
		i = next + 1
		if !jsontoken.TightComma(r.Buf, next) {
			i, g = jsontoken.Advance(r.Buf, next, '}')
		}
	}
	keys, items := s.Keys[keyBase:], s.Values[base:]
	switch g {
	case jsontoken.GapFault:
		t.Note(r.Reader, r.GapError(i, len(items), '}'))
	case jsontoken.GapClose:
		var m map[string]any
		fast.OpenMapOf(&m, len(keys))
		for n, key := range keys {
			m[key] = items[n]
		}
		result = m
	}
	clear(keys)
	clear(items)
	s.Keys, s.Values = s.Keys[:keyBase], s.Values[:base]
	r.Leave()
	return result, i, t.Err
}
