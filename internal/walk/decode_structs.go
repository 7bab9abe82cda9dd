package walk

import (
	"reflect"
	"strconv"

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
	s := structReader{r: token.ReaderOf(r), n: n, v: v}
	err := s.entry(0)
	return s.last, err
}

func decodeStruct(r token.Reader, n *plan.Node, v reflect.Value, kind token.Kind, discriminator string) (err error) {
	l, at := n.Layout, r.Offset()
	s := structReader{r: r, n: n, v: v, ignored: discriminator, seen: newKeySet(n)}
	if l.HasRequired {
		s.present = make([]bool, len(l.Fields))
	}
	if n.ItemsFrom.Has(kind) {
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
	switch fields, unknown := s.n.Layout.Fields, s.n.Planner.Rules.UnknownField; {
	case i < len(fields):
		return s.fieldOrNil(fields[i])
	case !s.n.RefusesUnknown:
		return AtIndex(s.r.Skip(), i)
	case unknown != nil:
		return AtIndex(unknown(s.r.Offset()), i)
	}
	return refuseElement(s.r, i)
}

// fieldOrNil is field, except that nil stands for a field behind a nil embedded
// pointer, which stays nil.
func (s *structReader) fieldOrNil(f *plan.Field) error {
	if _, reachable := FieldOf(s.v, f); reachable {
		return s.field(f)
	}
	switch kind, err := s.r.Peek(); {
	case err != nil:
		return fault.At(err, f.Step())
	case kind == token.KindNil:
		return s.r.Nil()
	}
	return s.field(f)
}

func (s *structReader) field(f *plan.Field) error {
	s.last = f
	if s.present != nil {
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
	at     int
	kind   token.Kind // KindString, KindInt, or that of a key which was skipped
	name   []byte     // a view; for an integer, its decimal form
	number int64
}

func (k key) step() fault.Step {
	return fault.Step{Name: fault.Clip(string(k.name)), Indexed: k.kind != token.KindString}
}

// readKey consumes the key of a struct or a union.
func readKey(r token.Reader, p *plan.Planner) (k key, err error) {
	k.kind = token.KindString
	if !p.Traits.Text {
		k.kind, err = peekUntagged(r)
		if err != nil {
			return k, err
		}
	}
	k.at = r.Offset()
	switch k.kind {
	case token.KindString, token.KindBytes:
		k.kind = token.KindString
		k.name, err = r.Key()
	case token.KindInt:
		k.number, err = r.Int(64)
		k.name = strconv.AppendInt(nil, k.number, 10)
	default:
		k.name, err = []byte("?"), r.Skip()
	}
	return k, err
}

func (s *structReader) key() (k key, err error) {
	read := s.n.Layout.ReadKey
	if read == nil {
		return readKey(s.r, s.n.Planner)
	}
	k.at, k.kind = s.r.Offset(), token.KindString
	k.name, err = read(s.r)
	return k, err
}

func (s *structReader) entry(int) error {
	r, l, start := s.r, s.n.Layout, s.r.Mark()
	k, err := s.key()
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
		f = l.Numbered(k.number)
	}
	switch {
	case f != nil:
		if err := s.seen.add(f, k.at); err != nil {
			return fault.At(err, f.Step())
		}
		if l.NilForUnreachable {
			return s.fieldOrNil(f)
		}
		return s.field(f)
	case l.CatchAll != nil:
		return s.keep(k, start)
	case l.Rest != nil:
		name := string(k.name)
		if err := l.Rest.Keep(r, s.v, name); err != nil {
			return fault.At(err, fault.Name(name))
		}
		return nil
	case s.n.RefusesUnknown && s.n.Planner.Rules.UnknownField != nil:
		return fault.At(s.n.Planner.Rules.UnknownField(r.Offset()), k.step())
	case s.n.RefusesUnknown:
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
