package walk

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// decodeInterface decodes into the pointer that v holds, if it holds one, and
// otherwise replaces its content.
func decodeInterface(r token.Reader, n *plan.Node, v reflect.Value, kind token.Kind) error {
	if held := v.Elem(); held.Kind() == reflect.Pointer && !held.IsNil() {
		target := held.Elem()
		isItself := target.Kind() == reflect.Interface && target.Addr().Interface() == v.Addr().Interface()
		if !isItself && (kind != token.KindNil || target.Kind() == reflect.Pointer) {
			return hopIn(r, func() error { return n.Planner.Node(target.Type()).Decode(r, target) })
		}
	}
	if kind == token.KindNil {
		v.SetZero()
		return r.Nil()
	}
	if v.NumMethod() > 0 {
		e := fault.Mismatch(r.Offset(), kind.String(), "")
		e.Detail = "found " + e.Found + ", but the interface holds no pointer to decode into (see godwit.Union)"
		return token.Refuse(r, e)
	}
	x, err := Any(r, n.Planner)
	if x != nil {
		v.Set(reflect.ValueOf(x))
	} else if err == nil {
		v.SetZero()
	}
	return err
}

// Any reads the next value as an empty interface holds it. With a soft error
// it returns the rest of the value.
func Any(r token.Reader, p *plan.Planner) (any, error) {
	kind, err := r.Peek()
	if err != nil {
		return nil, err
	}
	var x any
	switch kind {
	case token.KindArray:
		x, err = anyArray(r, p)
	case token.KindMap:
		x, err = anyMap(r, p)
	case token.KindTag, token.KindExt:
		x, err = anyMarked(r, p, kind)
	default:
		x, err = r.Scalar()
	}
	if err != nil && !fault.IsSoft(err) {
		return nil, err
	}
	return x, err
}

func anyArray(r token.Reader, p *plan.Planner) (list []any, err error) {
	in, at, counted := r.In(), r.Offset(), false
	_, err = ReadArray(r, func(n int) error {
		counted = n != token.Uncounted
		if _, err := in.Reserve(&p.AnyCosts.List, n, at); err != nil {
			return err
		}
		list = make([]any, 0, max(n, 0))
		return nil
	}, func(i int) error {
		if !counted {
			if err := in.ChargeItems(&p.AnyCosts.GrowingList, 1, at); err != nil {
				return err
			}
		}
		x, err := Any(r, p)
		list = append(list, x)
		return atIndex(err, i)
	})
	return list, err
}

// An AnyMap gathers the entries of a map for an empty interface. It is a
// map[string]any until a key of another type arrives.
type AnyMap struct {
	Strings map[string]any
	Others  map[any]any
}

// Set adds an entry. The key must be hashable.
func (m *AnyMap) Set(key, value any) {
	if name, ok := key.(string); ok && m.Others == nil {
		m.Strings[name] = value
		return
	}
	if m.Others == nil {
		m.Others = make(map[any]any, len(m.Strings)+1)
		for name, x := range m.Strings {
			m.Others[name] = x
		}
	}
	m.Others[key] = value
}

// Value returns the map.
func (m *AnyMap) Value() any {
	if m.Others != nil {
		return m.Others
	}
	return m.Strings
}

func anyMap(r token.Reader, p *plan.Planner) (any, error) {
	var m AnyMap
	in, at, counted := r.In(), r.Offset(), false
	seen := newKeySet(in)
	_, err := ReadMap(r, func(n int) error {
		counted = n != token.Uncounted
		if _, err := in.Reserve(&p.AnyCosts.Map, n, at); err != nil {
			return err
		}
		m.Strings = make(map[string]any, min(max(n, 0), fast.MaxMapHint))
		return in.ChargeMap(&p.AnyCosts.Map, n, at)
	}, func(int) error {
		if !counted {
			if err := in.ChargeItems(&p.AnyCosts.Map, 1, at); err != nil {
				return err
			}
		}
		return AnyEntry(r, p, &m, seen)
	})
	return m.Value(), err
}

// AnyEntry reads a key and a value into m. seen may be nil.
func AnyEntry(r token.Reader, p *plan.Planner, m *AnyMap, seen map[any]bool) error {
	at := r.Offset()
	key, err := anyKey(r, p)
	if err != nil {
		return err
	}
	if err = keySet(seen).add(key, at); err == nil {
		var value any
		value, err = Any(r, p)
		m.Set(key, value)
	}
	if err != nil {
		return fault.At(err, fault.Key(reflect.ValueOf(key)))
	}
	return nil
}

func anyKey(r token.Reader, p *plan.Planner) (any, error) {
	at := r.Offset()
	if p.Traits.Text {
		name, err := r.Key()
		return string(name), err
	}
	key, err := Any(r, p)
	if bytes, ok := key.([]byte); ok {
		return string(bytes), nil // a slice cannot be a key
	}
	if err := checkHashable(reflect.ValueOf(key), at); err != nil {
		return nil, err
	}
	return key, err
}

// anyMarked reads a tag or an extension value as the type that is registered
// for its number, or else as a value that keeps it.
func anyMarked(r token.Reader, p *plan.Planner, kind token.Kind) (any, error) {
	marks, start := r.(token.MarkReader), r.Mark()
	registered, fallback := reflect.Type(nil), reflect.TypeFor[token.Tag]()
	if kind == token.KindTag {
		tag, err := marks.Tag()
		if err != nil {
			return nil, err
		}
		registered = p.TagType(tag)
	} else {
		number, _, err := marks.Ext()
		if err != nil {
			return nil, err
		}
		registered, fallback = p.ExtType(number), reflect.TypeFor[token.Ext]()
	}
	r.Rewind(start)
	if registered == nil {
		registered = fallback
	}
	if err := r.In().Charge(1, fast.AnySize+registered.Size(), r.Offset()); err != nil {
		return nil, err
	}
	v := reflect.New(registered).Elem()
	err := p.Node(registered).Decode(r, v)
	return v.Interface(), err
}
