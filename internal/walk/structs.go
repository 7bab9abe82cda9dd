package walk

import (
	"reflect"
	"strconv"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A structReader decodes one struct.
type structReader struct {
	r       token.Reader
	n       *plan.Node
	v       reflect.Value
	ignored string // a union's discriminator
	present []bool // by position; nil unless some field is required
	seen    keySet
	last    *plan.Field // the field that was read last
}

// DecodeEntry reads one key and its value into the struct v, which has no
// required field, and returns the field that the key selects, if any. It does
// not look for duplicates.
func DecodeEntry(r token.Reader, n *plan.Node, v reflect.Value) (*plan.Field, error) {
	if own, ok := n.Planner.Traits.Walker.(EntryWalker); ok {
		return own.DecodeEntry(r, n, v)
	}
	s := structReader{r: r, n: n, v: v}
	err := s.entry(0)
	return s.last, err
}

// An EntryWalker is a format's own walker that also stands in for [DecodeEntry]
// and [DecodeMapEntry].
type EntryWalker interface {
	DecodeEntry(r token.Reader, n *plan.Node, v reflect.Value) (*plan.Field, error)
	DecodeMapEntry(r token.Reader, n *plan.Node, v reflect.Value) error
}

func decodeStruct(r token.Reader, n *plan.Node, v reflect.Value, kind token.Kind, discriminator string) (err error) {
	l, at := n.Layout, r.Offset()
	s := structReader{r: r, n: n, v: v, ignored: discriminator, seen: newKeySet(r.In())}
	if l.HasRequired {
		s.present = make([]bool, len(l.Fields))
	}
	// In a text format the array form is only for structs that ask for it.
	if kind == token.KindArray && (l.AsArray || !n.Planner.Traits.Text) {
		_, err = ReadArray(r, nil, s.element)
	} else {
		_, err = ReadMap(r, nil, s.entry)
	}
	for i := 0; err == nil && i < len(s.present); i++ {
		if f := l.Fields[i]; f.Required && !s.present[i] {
			return fault.At(fault.New(fault.ErrMissingField, at, "the required field is missing"), f.Step())
		}
	}
	return err
}

func (s *structReader) element(i int) error {
	fields := s.n.Layout.Fields
	if i >= len(fields) {
		return surplus(s.r, s.n, i)
	}
	// Nil stands for a field behind a nil embedded pointer, which stays nil.
	if _, reachable := FieldOf(s.v, fields[i]); !reachable {
		if kind, err := s.r.Peek(); err != nil {
			return fault.At(err, fields[i].Step())
		} else if kind == token.KindNil {
			return s.r.Nil()
		}
	}
	return s.field(fields[i])
}

func (s *structReader) field(f *plan.Field) error {
	if s.last = f; s.present != nil {
		s.present[f.Position] = true
	}
	v, err := Reach(s.r, s.v, f)
	if err == nil {
		err = f.Node.Decode(s.r, v)
	}
	if err != nil {
		return fault.At(err, f.Step())
	}
	return nil
}

// Reach returns the field f of the struct v, and makes the embedded structs on the way.
func Reach(r token.Reader, v reflect.Value, f *plan.Field) (reflect.Value, error) {
	for _, i := range f.Index {
		if v.Kind() == reflect.Pointer {
			if v.IsNil() && !v.CanSet() {
				return v, locked(r, v.Type())
			}
			if v.IsNil() {
				if err := r.In().Charge(1, v.Type().Elem().Size(), r.Offset()); err != nil {
					return v, err
				}
				v.Set(reflect.New(v.Type().Elem()))
			}
			v = v.Elem()
		}
		v = v.Field(i)
	}
	if f.Locked && v.IsNil() {
		return v, locked(r, v.Type())
	}
	return mem.Expose(v), nil
}

func locked(r token.Reader, pointer reflect.Type) error {
	if _, err := r.Peek(); err != nil {
		return err
	}
	return token.Refuse(r, fault.New(fault.ErrUnsupported, r.Offset(),
		"cannot set the embedded pointer to the unexported struct %v", pointer.Elem()))
}

// A key is what [readKey] found.
type key struct {
	at   int
	kind token.Kind // KindString, KindInt, or that of a key which was skipped
	name []byte     // a view; for an integer, its decimal form
}

func (k key) step() fault.Step {
	return fault.Step{Name: fault.Clip(string(k.name)), Indexed: k.kind != token.KindString}
}

// readKey consumes the key of a struct or a union.
func readKey(r token.Reader, p *plan.Planner) (k key, err error) {
	if k.kind = token.KindString; !p.Traits.Text {
		if k.kind, err = r.Peek(); err != nil {
			return k, err
		}
	}
	switch k.at = r.Offset(); k.kind {
	case token.KindString, token.KindBytes:
		k.kind = token.KindString
		k.name, err = r.Key()
	case token.KindInt:
		var number int64
		number, err = r.Int(64)
		k.name = strconv.AppendInt(nil, number, 10)
	default:
		k.name, err = []byte("?"), r.Skip()
	}
	return k, err
}

func (s *structReader) entry(int) error {
	r, l, start := s.r, s.n.Layout, s.r.Mark()
	k, err := readKey(r, s.n.Planner)
	if err != nil {
		return err
	}
	var f *plan.Field
	switch {
	case k.kind == token.KindString && s.ignored != "" && string(k.name) == s.ignored:
		return s.skip(k)
	case k.kind == token.KindString:
		f = l.Lookup(k.name)
	case k.kind == token.KindInt:
		if f = l.Named(k.name); f != nil && !f.Numbered {
			f = nil
		}
	}
	switch {
	case f != nil:
		if err := s.seen.add(f, k.at); err != nil {
			return fault.At(err, f.Step())
		}
		return s.field(f)
	case l.CatchAll != nil:
		return s.keep(k, start)
	case r.In().Config.Has(config.RejectUnknownFields):
		step := k.step()
		e := fault.New(fault.ErrUnknownField, k.at, "unknown field %q", step.Name)
		e.Found = string(k.name)
		return fault.At(token.Refuse(r, e), step)
	}
	return s.skip(k)
}

func (s *structReader) skip(k key) (err error) {
	step := k.step() // while the view lasts
	if s.seen != nil && (k.kind == token.KindString || k.kind == token.KindInt) {
		err = s.seen.add(fault.Step{Name: string(k.name), Indexed: step.Indexed}, k.at)
	}
	if err == nil {
		err = s.r.Skip()
	}
	if err != nil {
		return fault.At(err, step)
	}
	return nil
}

// keep puts the entry that begins at start in the catch-all map.
func (s *structReader) keep(k key, start token.Mark) error {
	r, field, name := s.r, s.n.Layout.CatchAll, string(k.name)
	m, err := Reach(r, s.v, field)
	if err != nil {
		return err
	}
	f, err := StartMap(r.In(), field.Node, m, token.Uncounted, k.at)
	if err != nil {
		return err
	}
	f.seen = s.seen
	if !s.n.Planner.Traits.Text {
		r.Rewind(start)
		return f.Entry(r)
	}
	if err := f.prepare(r.In()); err != nil {
		return err
	}
	return f.textEntry(r, name, k.at)
}
