package jsontoken

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// A method is one by which a value writes itself.
type method struct {
	name  string
	iface reflect.Type
	call  func(w token.Writer, receiver any) error
}

// classicMethods returns the methods that every encoding/json calls, in order of precedence.
func classicMethods() []method {
	return []method{
		{"MarshalJSON", reflect.TypeFor[json.Marshaler](), WriteJSON},
		{"MarshalText", reflect.TypeFor[encoding.TextMarshaler](), writeText},
	}
}

// IsMethod reports whether a hook's name is that of one method that writes a value.
func IsMethod(name string) bool {
	return slices.ContainsFunc(interfaceMethods(), func(m method) bool { return m.name == name })
}

// WriteJSON writes what the MarshalJSON method of receiver returns.
func WriteJSON(w token.Writer, receiver any) error {
	value, err := receiver.(json.Marshaler).MarshalJSON()
	if err != nil {
		return fault.Hook(err, fault.NoOffset)
	}
	return w.Raw(value)
}

func writeText(w token.Writer, receiver any) error {
	text, err := receiver.(encoding.TextMarshaler).MarshalText()
	if err != nil {
		return fault.Hook(err, fault.NoOffset)
	}
	return w.String(string(text))
}

// InterfaceRule recognizes an interface type whose own method writes what it holds.
func InterfaceRule(b *plan.Builder, n *plan.Node) bool {
	if b.Decoding {
		return false
	}
	for _, m := range interfaceMethods() {
		if n.Type == m.iface || !OnV2 && n.Type.Implements(m.iface) {
			n.Kind, n.Hook = plan.Custom, &plan.Hook{Name: m.name, Encode: func(w token.Writer, v reflect.Value) error {
				return m.encodeHeld(w, n.Planner, v.Elem())
			}}
			return true
		}
	}
	return false
}

// encodeHeld writes the content of an interface that has the method m.
func (m method) encodeHeld(w token.Writer, p *plan.Planner, held reflect.Value) error {
	if !held.IsValid() {
		return w.Nil()
	}
	n := p.Node(held.Type())
	if n.Kind == plan.Pointer {
		n = n.Elem
	}
	value := reflect.Indirect(held)
	switch {
	case !value.IsValid() && (n.Guarded || n.Type.Implements(m.iface)): // the method needs a value
		return w.Nil()
	case outranksMethods(n), OnV2 && value.IsValid():
		return walk.EncodeDynamic(w, p, held)
	}
	return plan.Guard(n.Guards(value), func() error { return m.call(w, held.Interface()) })
}

// outranksMethods reports whether an option or a Selfer decides how n is written.
func outranksMethods(n *plan.Node) bool {
	return n.Kind == plan.Convert || n.Kind == plan.Union || n.Kind == plan.Custom && !isOwn(n.Hook)
}
