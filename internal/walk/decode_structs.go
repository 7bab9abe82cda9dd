package walk

import (
	"reflect"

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
	ignored string      // a union's discriminator
	tracks  bool        // duplicate keys are refused
	met     bool        // the discriminator has been read
	last    *plan.Field // the field that was read last
	Tally
}

func decodeStruct(r token.Reader, n *plan.Node, v reflect.Value, kind token.Kind, discriminator string) (err error) {
	l, at := n.Layout, r.Offset()
	s := structReader{r: r, n: n, v: v, ignored: discriminator, tracks: n.TracksKeys}
	if n.ItemsFrom.Has(kind) || n.NeedsAll {
		var count int
		count, err = ReadArray(r, nil, s.element)
		if err == nil {
			err = CheckLength(r.In(), n, count, at)
		}
	} else {
		_, err = ReadMap(r, nil, s.entry)
	}
	if err != nil {
		return err
	}
	return s.Missing(l, at)
}

func (s *structReader) element(i int) error {
	switch fields, unknown := s.n.Layout.Fields, s.n.Planner.Rules.UnknownField; {
	case i < len(fields):
		return s.fieldOrNil(fields[i])
	case !s.n.RefusesUnknown:
		return AtIndex(Skip(s.r, s.n.Planner), i)
	case unknown != nil:
		return AtIndex(unknown(s.r.Offset()), i)
	}
	return RefuseElement(s.r, i)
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
	if l := s.n.Layout; s.tracks || l.HasRequired {
		s.present.add(f.Position, len(l.Fields))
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
			if isNil(v) && !v.CanSet() {
				return v, locked(r, v.Type())
			}
			if isNil(v) {
				if err := r.In().Charge(1, v.Type().Elem().Size(), r.Offset()); err != nil {
					return v, err
				}
				v.Set(reflect.New(v.Type().Elem()))
			}
			v = v.Elem()
		}
		v = v.Field(i)
	}
	if f.Locked && isNil(v) {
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
	case s.ignored != "" && k.is(s.ignored):
		if s.tracks && s.met {
			return fault.At(token.DuplicateKey(k.at), k.step())
		}
		s.met = true
		return skipValue(r, &k)
	case k.kind == token.KindString:
		f = l.Lookup(k.name)
	case k.kind == token.KindInt:
		f = l.Numbered(k.number)
	case s.n.Exact && l.CatchAll == nil: // another reader might take it for a field's
		return fault.Mismatch(k.at, k.kind.String(), "a field's key")
	}
	switch {
	case f != nil:
		if s.tracks && s.present.has(f.Position) {
			return fault.At(token.DuplicateKey(k.at), f.Step())
		}
		if l.NilForUnreachable {
			return s.fieldOrNil(f)
		}
		return s.field(f)
	case l.CatchAll != nil:
		return s.keep(&k, start)
	case l.Rest != nil:
		name, err := ownText(r.In(), k.name, k.at)
		if err != nil {
			return err
		}
		if s.tracks {
			err = finderOf(r.In().Config).checkKey(r.In(), s.keySet(), reflect.Value{}, reflect.ValueOf(name), k.at)
		}
		if err == nil {
			err = l.Rest.Keep(r, s.v, name)
		}
		if err != nil {
			return fault.At(err, fault.Name(name))
		}
		return nil
	case s.n.RefusesUnknown:
		return s.refuse(&k)
	case s.tracks:
		return finderOf(r.In().Config).skipUnknown(r, s.n.Planner, s.keySet(), k)
	}
	return skipValue(r, &k)
}

// refuse reports the key k, which selects no field.
func (s *structReader) refuse(k *key) (err error) {
	step := k.step()
	if unknown := s.n.Planner.Rules.UnknownField; unknown != nil {
		return fault.At(unknown(s.r.Offset()), step)
	}
	e := fault.New(fault.ErrUnknownField, k.at, "unknown field %q", step.Name)
	e.Found = step.Name
	if k.kind == token.KindString {
		e.Found, err = ownText(s.r.In(), k.name, k.at)
	}
	if err == nil {
		err = token.Refuse(s.r, e)
	}
	return fault.At(err, step)
}

// keep puts the entry that begins at start in the catch-all map.
func (s *structReader) keep(k *key, start token.Mark) error {
	r, n := s.r, s.n.Layout.CatchAll.Node
	m, err := Reach(r, s.v, s.n.Layout.CatchAll)
	if err != nil {
		return err
	}
	f := NewMapFiller(n, m, k.at)
	err = f.Start(r.In(), token.Uncounted)
	if err == nil { // each entry here has a MapFiller, and so a key and a value, of its own
		err = r.In().ChargeItems(&n.Cost, 1, k.at)
	}
	if err != nil {
		return err
	}
	f.looksUp, f.seen = false, nil
	if s.tracks {
		f.seen = s.keySet()
	}
	if !s.n.Planner.Traits.Text {
		r.Rewind(start)
		return f.Entry(r)
	}
	if err := f.prepare(r.In()); err != nil {
		return err
	}
	return textEntriesOf(n.Planner).entry(*f, r, k.name, k.at)
}

//go:noinline
func (s *structReader) keySet() *keySet {
	if s.unknown == nil {
		s.unknown = new(keySet)
	}
	return s.unknown
}
