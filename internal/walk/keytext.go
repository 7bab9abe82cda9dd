package walk

import (
	"encoding"
	"errors"
	"reflect"
	"strconv"
	"time"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/rfc3339"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// TextKeys is the plan.TextKeys of every text format.
type TextKeys struct{}

// textEntries is TextKeys as this package reaches it, through plan.Traits.Keys.
type textEntries interface {
	// entry is MapFiller.textEntry. It takes f by value, so that f stays on the stack.
	entry(f MapFiller, r token.Reader, view []byte, at int) error
	// hasMethod reports whether keys of type t are written by a method.
	hasMethod(p *plan.Planner, t reflect.Type) bool
}

//go:noinline
func textEntriesOf(p *plan.Planner) textEntries { return p.Traits.Keys.(textEntries) }

func (TextKeys) entry(f MapFiller, r token.Reader, view []byte, at int) error {
	return f.textEntry(r, view, at)
}

func (TextKeys) hasMethod(p *plan.Planner, t reflect.Type) bool {
	return p.KeyNode(t).Kind == plan.Text
}

// Node is [plan.Builder.TextKey].
func (TextKeys) Node(b *plan.Builder, t reflect.Type) *plan.Node { return b.TextKey(t) }

// Text is [KeyText].
func (TextKeys) Text(n *plan.Node, v reflect.Value) (string, error) { return KeyText(n, v) }

// Parse is [ParseKey].
func (TextKeys) Parse(n *plan.Node, v reflect.Value, text string, at int) error {
	return ParseKey(n, v, text, at)
}

// KeyText returns the addressable map key v as a text format writes it.
func KeyText(n *plan.Node, v reflect.Value) (string, error) {
	switch n.Kind {
	case plan.String:
		return v.String(), nil
	case plan.Int:
		return strconv.FormatInt(v.Int(), 10), nil
	case plan.Uint:
		return strconv.FormatUint(v.Uint(), 10), nil
	case plan.Bool:
		return strconv.FormatBool(v.Bool()), nil
	case plan.Float:
		return strconv.FormatFloat(v.Float(), 'g', -1, n.Bits), nil
	}
	switch v.Kind() {
	case reflect.Interface:
		v = v.Elem()
		if v.IsValid() {
			if held := n.Planner.KeyNode(v.Type()); held != nil && n.Kind == plan.Interface {
				return KeyText(held, Addressable(v))
			}
		}
		if !v.IsValid() || n.Kind == plan.Interface {
			return "", fault.For(fault.Unsupported("the key cannot be written as text"), n.Type)
		}
	case reflect.Pointer:
	default:
		v = v.Addr()
	}
	if v.Kind() == reflect.Pointer && isNil(v) {
		return "", nil
	}
	var text []byte
	err := plan.Guard(n.Guards(v), func() (err error) {
		text, err = v.Interface().(encoding.TextMarshaler).MarshalText()
		return err
	})
	if err != nil {
		return "", fault.For(err, n.Type)
	}
	return string(text), nil
}

// ParseKey sets the addressable map key v from the text at offset at. A key
// that is no number of the right size gives a soft error.
func ParseKey(n *plan.Node, v reflect.Value, text string, at int) error {
	var err error
	switch n.Kind {
	case plan.String:
		v.SetString(text)
	case plan.Interface:
		v.Set(reflect.ValueOf(text))
	case plan.Int:
		var x int64
		x, err = strconv.ParseInt(text, 10, n.Bits)
		v.SetInt(x)
	case plan.Uint:
		var x uint64
		x, err = strconv.ParseUint(text, 10, n.Bits)
		v.SetUint(x)
	case plan.Float:
		var x float64
		x, err = strconv.ParseFloat(text, n.Bits)
		v.SetFloat(x)
	case plan.Bool:
		var x bool
		x, err = strconv.ParseBool(text)
		v.SetBool(x)
	default:
		if _, isTime := pointerTo(v).(*time.Time); isTime && n.Exact && !rfc3339.Conforms([]byte(text)) {
			return fault.For(rfc3339.Mismatch(at), n.Type)
		}
		err = plan.Guard(n.Guards(v), func() error { return pointerTo(v).(encoding.TextUnmarshaler).UnmarshalText([]byte(text)) })
		if err != nil {
			return fault.For(fault.From(err, at), n.Type)
		}
	}
	if err == nil {
		return nil
	}
	e := fault.Mismatch(at, "the key "+strconv.Quote(fault.Clip(text)), n.Kind.String())
	if errors.Is(err, strconv.ErrRange) {
		e = fault.Overflow(at, e.Found)
	}
	e = fault.About(e, fault.MapKey, fault.Clip(text))
	if n.Planner.Traits.JSON {
		e = fault.Soften(e)
	}
	return fault.For(e, n.Type)
}
