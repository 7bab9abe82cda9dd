package gen

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/gen/shape"
	"github.com/godwit-codec/godwit/internal/gen/shape/compactshape"
	"github.com/godwit-codec/godwit/internal/plan"
)

// A unit is the functions of one format.
type unit struct {
	*file
	name string // of the format

	encoding, decoding *core.Profile
	runtimePath        string
	directions         []*direction

	funcs []*function
}

// A direction is one kind of function.
type direction struct {
	verb     string // starts a function's name
	describe string // the run time's function that describes one, if it is registered
	decodes  bool
	family   shape.Family
	print    func(fn *function) string
	byType   map[reflect.Type]*function
}

// A function is the code for one container, or for a type that was asked for.
type function struct {
	*plan.Node
	direction      *direction
	name, typeName string
	offered        bool   // calls from outside the file reach it
	serializer     string // compact's function for a BinaryWriter
	source         string
}

// rt returns the name of the format's run time.
func (u *unit) rt() string { return u.use(u.runtimePath) }

// hasOwnRules reports whether the unit is for one of Godwit's formats, and no dialect.
func (u *unit) hasOwnRules() bool { return u.encoding.Rules.Dialect == "" }

// refusal says why the leaf or container n gets no code, or returns "".
func (u *unit) refusal(d *direction, n *plan.Node) string {
	switch {
	case n.Kind == plan.Unsupported, n.ByReference:
		return n.Why
	case n.Form() != "": // and a function is for a type, whatever the tags of its fields
		return "its tag has " + n.Form()
	case n.Kind == plan.Custom:
		return "it is serialized by " + n.Hook.Name
	case n.Kind == plan.Binary, n.Kind == plan.Text:
		return "its methods serialize it"
	case n.Kind == plan.Interface:
		return "what an interface holds is known only at run time"
	case n.Kind == plan.Map && !shape.IsContainer(n):
		return "its keys are neither strings nor integers"
	case !shape.IsLeaf(n) && !shape.IsContainer(n):
		return "no code is generated for a value of the kind \"" + n.Kind.String() + "\""
	case !d.family.Serves(n):
		return "no code is generated to " + d.verb + " " + n.Kind.String() + " values of this form"
	case shape.IsLeaf(n):
		return ""
	}
	if _, ok := u.typeName(n.Type); !ok {
		return "this package cannot name the type " + n.Type.String()
	}
	if n.Kind == plan.Struct {
		for _, f := range append([]*plan.Field{n.Layout.CatchAll}, n.Layout.Fields...) {
			if f == nil {
				continue
			}
			if _, ok := u.field(f); !ok {
				return "this package cannot reach its field " + f.GoName + " in every build"
			}
			if f == n.Layout.CatchAll && u.isOpaque(f) {
				return "the type of its field " + f.GoName + " differs between builds"
			}
		}
	}
	return ""
}

// A route is the way in which code deals with a value.
type route int

const (
	byEngine route = iota
	inPlace
	guarded // in place, if the run-time plan allows
	byCall
)

// route returns the way for the value p inside fn, and notes one that leaves generated code.
func (u *unit) route(fn *function, p place) route {
	switch why := u.refusal(fn.direction, p.Node); {
	case why != "" && fn.direction.describe == "": // it has been noted for the bytes
		return byEngine
	case why != "":
		owner := strings.TrimPrefix(fn.Type.String(), u.pkgName+".")
		where := "the values in " + owner
		if selector, ok := strings.CutPrefix(strings.TrimLeft(p.expr, "*"), "v."); ok {
			where = owner + "." + selector
		}
		u.notes.add(u.name, where+": "+why)
		return byEngine
	case shape.IsContainer(p.Node):
		return byCall
	case shape.Fixed(p.Node):
		return inPlace
	}
	return guarded
}

// function returns the function for n, which is printed later if it is new.
func (u *unit) function(d *direction, n *plan.Node) *function {
	if d.byType == nil {
		d.byType = map[reflect.Type]*function{}
	}
	if d.byType[n.Type] == nil {
		label := capital(u.name)
		if len(u.name) <= 4 && u.name != "binc" {
			label = strings.ToUpper(u.name)
		}
		fn := &function{Node: n, direction: d, name: u.fresh(d.verb + label + title(n.Type) + u.suffix)}
		fn.typeName, _ = u.typeName(n.Type)
		// An instance of one of the package's generic types counts as its own.
		fn.offered = n.Type.PkgPath() == u.pkgPath && strings.Contains(n.Type.Name(), "[")
		d.byType[n.Type], u.funcs = fn, append(u.funcs, fn)
	}
	return d.byType[n.Type]
}

// print prints the functions, and those that they call.
func (u *unit) print() {
	for i := 0; i < len(u.funcs); i++ {
		fn := u.funcs[i]
		fn.source = fn.direction.print(fn)
	}
}

// register prints the call that registers the functions.
func (u *unit) register(c *code) {

	var lists [2]string
	for _, fn := range u.funcs {
		i := 1
		if fn.offered {
			i = 0
		}
		entry := fmt.Sprintf("%s.%s(%s, 0x%016x)", u.rt(), fn.direction.describe, fn.name, shape.Fingerprint(fn.direction.family, fn.Node))
		if fn.serializer != "" {
			entry = fmt.Sprintf("%s.Serializes(%s, %s, 0x%016x)", u.rt(), entry, fn.serializer, compactshape.WholeFingerprint(fn.Node))
		}
		if fn.direction.describe != "" {
			lists[i] += "\n" + entry + ","
		}
	}
	for i, list := range lists {
		lists[i] = "nil"
		if list != "" {
			lists[i] = fmt.Sprintf("%s.Strict(%s\n)", u.genrt(), list)
		}
	}
	c.line("%s.Register(%q, %s, %s)", u.rt(), shape.FormatName(u.encoding.Encoding), lists[0], lists[1])
}
