package plan

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/rfc3339"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/token"
)

// A tag shows only at run time, so every program links this file. That is why it has so
// few functions, and calls those of package time that are linked anyway.

// The forms of a time or a duration, as a tag spells them. Any other is a layout
// between single quotes.
const (
	FormRFC3339   = formPrefix + "rfc3339"
	FormUnix      = formPrefix + "unix"
	FormUnixMilli = FormUnix + "milli"
	FormUnixMicro = FormUnix + "micro"
	FormUnixNano  = FormUnix + "nano"

	formDate     = formPrefix + "date"
	formDuration = formPrefix + "text"

	formPrefix   = "time:"
	layoutPrefix = formPrefix + "'"
)

// A timeForm converts times or durations to integers or text, and is the Walker of
// the fields that have it in their tags.
type timeForm struct {
	_ mem.Incomparable

	name      string
	perSecond int64 // of a Unix form
	layout    string
	exact     bool // text in RFC 3339 must follow its grammar
}

// TimeExtension returns the extension that writes a time.Time in the given form, or nil
// if there is no such form. That of durations has no Type, which would link its methods.
// exact is as for [Node].
func TimeExtension(name string, exact bool) *Extension {
	if name == formDate {
		name = layoutPrefix + time.DateOnly + "'"
	}
	f := &timeForm{name: name, perSecond: unitsPerSecond(name), exact: exact}
	e := &Extension{Type: reflect.TypeFor[time.Time](), Wire: reflect.TypeFor[string](), Walker: f}
	switch {
	case f.perSecond != 0:
		e.Wire = reflect.TypeFor[int64]()
	case name == formDuration:
		e.Type = nil
	case isLayout(name):
		f.layout = name[len(layoutPrefix) : len(name)-1]
		if sample, _ := timeOf(1e12+100, 1e3); sample.Format(f.layout) == f.layout {
			return nil // such as YYYY-MM-DD, which would be written for every time
		}
	case name != FormRFC3339:
		return nil
	}
	e.ToWire, e.FromWire = f.toWire, f.fromWire
	return e
}

// unixForms are the Unix forms, each with a thousandth of the unit of the one before.
var unixForms = [...]string{FormUnix, FormUnixMilli, FormUnixMicro, FormUnixNano}

// unitsPerSecond returns how many units of a Unix form make a second, or 0 for any other form.
func unitsPerSecond(name string) int64 {
	for i, units := 0, int64(1); i < len(unixForms); i, units = i+1, units*1000 {
		if name == unixForms[i] {
			return units
		}
	}
	return 0
}

// isLayout reports whether a form is a layout that has both of its quotes.
func isLayout(name string) bool {
	return len(name) > len(layoutPrefix) && strings.HasPrefix(name, layoutPrefix) && name[len(name)-1] == '\''
}

func (f *timeForm) toWire(v, wire any) error {
	t, isTime := v.(*time.Time)
	switch {
	case !isTime:
		*wire.(*string) = v.(fmt.Stringer).String()
		return nil
	case f.perSecond != 0:
		seconds := t.Unix()
		count := seconds*f.perSecond + int64(t.Nanosecond())/(1e9/f.perSecond)
		if back, ok := timeOf(count, f.perSecond); ok && back.Unix() == seconds {
			*wire.(*int64) = count
			return nil
		}
	case f.layout == "":
		var space [rfc3339.MaxLen]byte
		text, err := rfc3339.Exact(*t).AppendText(space[:0])
		*wire.(*string) = string(text)
		return err
	}
	year, _, _ := t.Date()
	if f.layout != "" && uint(year) <= 9999 { // no other could be read back
		*wire.(*string) = t.Format(f.layout)
		return nil
	}
	return fault.New(fault.ErrOverflow, fault.NoOffset, "the year %d is beyond the range of the time form", year)
}

// timeOf returns the time that a count of a Unix form's units stands for, and whether there is one.
//
//go:noinline
func timeOf(count, perSecond int64) (time.Time, bool) {
	return time.Unix(count/perSecond, count%perSecond*(1e9/perSecond)).UTC(), count/perSecond <= token.MaxUnix
}

var errLooseTime = errors.New("the text is no time by the grammar of RFC 3339")

func (f *timeForm) fromWire(v, wire any) (err error) {
	var t time.Time
	var ok bool
	switch text, _ := wire.(*string); {
	case text == nil:
		t, ok = timeOf(*wire.(*int64), f.perSecond)
		if !ok {
			return fault.ErrOverflow
		}
	case f.name == formDuration:
		d, err := parseDuration(*text)
		if err == nil {
			reflect.ValueOf(v).Elem().SetInt(d)
		}
		return err
	case f.layout != "":
		t, err = time.Parse(f.layout, *text)
	case f.exact && !rfc3339.Conforms([]byte(*text)):
		return errLooseTime
	default:
		t, ok = rfc3339.Read([]byte(*text))
		if !ok {
			t, err = rfc3339.Parse([]byte(fault.Clip(*text))) // which says what is wrong
		}
	}
	if err == nil {
		*v.(*time.Time) = t
	}
	return err
}

// Encode implements Backend.
func (f *timeForm) Encode(w token.Writer, n *Node, v reflect.Value) error {
	wire := reflect.New(n.Elem.Type)
	if err := f.toWire(v.Addr().Interface(), wire.Interface()); err != nil {
		return err
	}
	return n.Elem.Encode(w, wire.Elem())
}

// Decode implements Backend. It also takes what the format marks as a time, so that a
// field which gains a form still reads what it wrote before.
func (f *timeForm) Decode(r token.Reader, n *Node, v reflect.Value) error {
	kind, err := r.Peek()
	if err != nil {
		return err
	}
	self, in, at := v.Addr().Interface(), r.In(), r.Offset()
	t, isTime := self.(*time.Time)
	if isTime && (kind == token.KindTime && !f.exact || kind == token.KindTag && n.TimeByTag) {
		own, err := r.Time()
		if err == nil {
			*t = own
		}
		return err
	}
	if err := in.Charge(1, n.Elem.Type.Size(), at); err != nil {
		return err
	}
	wire := reflect.New(n.Elem.Type)
	if err := n.Elem.Decode(r, wire.Elem()); err != nil {
		return err
	}
	if err := f.fromWire(self, wire.Interface()); err != nil || !isTime {
		return fault.Hook(err, at)
	}
	return in.ChargeZone(*t, at)
}

// formDepth is the most containers that a form reaches through. It ends a type that holds itself.
const formDepth = 16

// inForm returns a node of t, which belongs to the caller alone, whose times or durations
// are written in the given form. depth counts the containers around it.
func (b *Builder) inForm(t reflect.Type, form string, depth int) *Node {
	n, e := b.Blank(t), TimeExtension(form, b.Rules.Accept.Exact)
	switch kind := t.Kind(); {
	case e == nil:
		n.Refuse(form + " is no form; after time: come unix, unixmilli, unixmicro, unixnano, rfc3339, date, text or a layout such as '2006-01-02 15:04'")
		return n
	case t == e.Type, e.Type == nil && t.String() == "time.Duration" && t.PkgPath() == "time":
		e.Type, n.Kind, n.Extension, n.Elem = t, Convert, e, b.Plain(e.Wire)
		return n
	case kind >= reflect.Array && kind <= reflect.Slice && depth < formDepth:
		b.byType(n)
		if n.Kind >= Array && n.Kind <= Pointer || n.Kind == Seq {
			n.Elem = b.inForm(n.Elem.Type, form, depth+1)
			return n
		}
	}
	if e.Type == nil {
		n.Refuse(form + " is for a time.Duration")
	} else {
		n.Refuse(form + " is for a time.Time")
	}
	return n
}

// refuseFormOfWhole makes the struct n unsupported if a marker field of it has a form.
func (n *Node) refuseFormOfWhole(form string) {
	if form != "" {
		n.Refuse(form + " is for one field, not for its whole struct")
	}
}

// Form returns the form that a field's tag gives to n, or to the values in n, or else "".
func (n *Node) Form() string {
	for depth := 0; depth <= formDepth && n != nil; depth, n = depth+1, n.Elem {
		if n.Kind == Convert {
			if f, ok := n.Extension.Walker.(*timeForm); ok {
				return f.name
			}
			break
		}
	}
	return ""
}

// NodeInForm returns a new plan of t as the type of a field whose tag has the given form.
func (p *Planner) NodeInForm(t reflect.Type, form string) *Node {
	p.mu.Lock()
	defer p.mu.Unlock()
	b := &Builder{Planner: p}
	n := b.inForm(t, form, 0)
	b.finish()
	return n
}
