//go:build !godwit.safe

package bind

import (
	"cmp"
	"reflect"
	"slices"
	"sync"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/gen/shape"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A Node is a plan node as one file's generated code sees it.
type Node struct {
	// Limit is the depth from which the node's function may not run. It is 0
	// if the function is not current.
	Limit  int
	Fields []*Node
	Elem   *Node
	// Leaf says that the node's value may be written in place.
	Leaf bool
	// Calls says that the value has a marshaler that the run time calls itself.
	Calls bool
	// Sorted says that keys are written in canonical order.
	Sorted bool
	// NilIsEmpty says that a nil slice or map is written as an empty one.
	NilIsEmpty bool

	// Merges is that of Plan, and Cost too, here to be one load nearer.
	Merges bool
	Cost   fast.Cost
	// Tracks says that duplicate keys are refused, and Tallies that a struct needs a
	// record of its keys, for that or for its required fields.
	Tracks, Tallies bool
	// SkipsUnknown says that a key that selects no field is passed over unrecorded.
	SkipsUnknown bool
	// Required has a bit for each required field in a struct's first block.
	Required uint64

	Plan  *plan.Node
	Type  *mem.Type
	Key   *Node
	Keys  []string     // of a struct's fields, as they are encoded
	Slot  *fast.Slot   // of a container's scratch
	Spell fast.Speller // of a map's keys
	// Lister is for a map that is written, and Filler for one that is recycled.
	Lister *fast.MapLister
	Filler *fast.MapFiller

	// One of these is the engine's program, if the node's function hands it its value.
	encoder *core.Encoder
	decoder *core.Decoder

	spare sync.Pool // of *fast.Entries
}

func newNode(p *plan.Node) *Node {
	return &Node{Plan: p, Type: mem.TypeOf(p.Type), NilIsEmpty: !p.WritesNil, Merges: p.Merges, Cost: p.Cost, Tracks: p.TracksKeys, Calls: callsPlainly(p)}
}

// IsScalar reports whether n is a bool, a number or a string that may be read in place.
func (n *Node) IsScalar() bool { return n.Leaf && n.Plan.Kind <= plan.String }

// findEngine gives n the engine's program, if its function is one that wants it.
func (n *Node) findEngine() {
	p := core.ProfileOf(n.Plan.Planner)
	switch engine := p.Engine(); {
	case engine == nil || !shape.HoldsInterfaces(n.Plan):
	case !n.Plan.Planner.Decoding:
		n.encoder = engine.Encoder(n.Plan)
	default:
		n.decoder = cmp.Or(engine.Decoder(n.Plan), &core.Decoder{Run: func(r token.Reader, v core.Ref) error {
			return p.Reference().Decode(r, n.Plan, n.Type.Value(v))
		}})
	}
}

// flatReader returns the engine's Flat for n, or nil. That needs no Reader, and to borrow
// one costs a struct of a few leaves more than its function saves.
func (n *Node) flatReader() func([]byte, core.Ref) bool {
	engine := core.ProfileOf(n.Plan.Planner).Engine()
	if engine == nil || n.Plan.Kind != plan.Struct || slices.ContainsFunc(n.Fields, func(field *Node) bool { return !field.Leaf }) {
		return nil
	}
	if d := engine.Decoder(n.Plan); d != nil {
		return d.Flat
	}
	return nil
}

// prepareMap gives n what the kernel needs of it, if it is a map.
func (n *Node) prepareMap() {
	switch p := n.Plan; {
	case p.Kind != plan.Map:
	case !p.Planner.Decoding:
		n.Lister = fast.NewMapLister(mem.LeanMapOf(p.Type), p.Exposure(), n.Spell)
	case p.Planner.Config.Has(config.Recycle):
		n.Filler = fast.NewMapFiller(mem.LeanMapOf(p.Type), false, &p.Planner.Slots)
	}
}

// HandsOver reports whether n leads to a value that has no generated code. A Writer
// is then better borrowed once for the whole than once for each such value.
func (n *Node) HandsOver() bool { return n.handsOver(map[*Node]bool{}) }

func (n *Node) handsOver(seen map[*Node]bool) bool {
	if n == nil || seen[n] {
		return false
	}
	seen[n] = true
	return n.Limit == 0 && !n.Leaf && !n.Calls && !shape.Fixed(n.Plan) || n.Elem.handsOver(seen) ||
		slices.ContainsFunc(n.Fields, func(field *Node) bool { return field.handsOver(seen) })
}

// A Func is one generated function.
type Func struct {
	Type        reflect.Type
	Fingerprint uint64
	Decodes     bool
	// Strict says that the function can check what its plan says of keys and of text,
	// which those from the first release of the generator cannot.
	Strict bool
	// Call takes its value by address, and has a type that the family knows.
	Call any
}

// A Runtime runs one family's generated functions under one profile.
type Runtime interface {
	shape.Family
	// Prepare fills in what the family needs of a node whose function is current.
	Prepare(n *Node)
	Encoder(n *Node, call any) *core.Encoder
	Decoder(n *Node, call any) *core.Decoder
}

// A unit is the functions that one file has for one format.
type unit struct {
	format  string
	runtime func(*core.Profile) Runtime
	funcs   map[funcKey]Func
}

type funcKey struct {
	t       reflect.Type
	decodes bool
}

// Register offers the functions in types to the format of the given name, as
// [shape.FormatName] gives it. They call those in parts.
func Register(format string, runtime func(*core.Profile) Runtime, types, parts []Func) {
	u := &unit{format: format, runtime: runtime, funcs: make(map[funcKey]Func, len(types)+len(parts))}

	for _, f := range slices.Concat(types, parts) {
		u.funcs[funcKey{f.Type, f.Decodes}] = f
	}
	var offered []reflect.Type
	for _, f := range types {
		if _, hasEncoder := u.funcs[funcKey{f.Type, false}]; !f.Decodes || !hasEncoder {
			offered = append(offered, f.Type)
		}
	}
	core.RegisterGenerated(u, offered)
}

// A binding is a unit under one profile.
type binding struct {
	*unit
	runtime Runtime
	nodes   map[*plan.Node]*Node
}

// Bind implements core.Unit.
func (u *unit) Bind(p *core.Profile, sibling core.Engine) core.Engine {
	if shape.FormatName(p.Encoding) != u.format {
		return nil
	}
	b := &binding{unit: u, nodes: map[*plan.Node]*Node{}}
	if other, ok := sibling.(*binding); ok {
		b.runtime = other.runtime
	} else {
		b.runtime = u.runtime(p)
	}
	return b
}

// Encoder implements core.Engine.
func (b *binding) Encoder(p *plan.Node) *core.Encoder {
	if n, call := b.program(p); call != nil {
		return b.runtime.Encoder(n, call)
	}
	return nil
}

// Decoder implements core.Engine.
func (b *binding) Decoder(p *plan.Node) *core.Decoder {
	n, call := b.program(p)
	if call == nil {
		return nil
	}
	d := b.runtime.Decoder(n, call)
	if d != nil && b.funcs[funcKey{p.Type, true}].Strict {
		d.Flat = n.flatReader()
	}
	return d
}

// node returns the Node of p, with those of all that its code can reach.
func (b *binding) node(p *plan.Node) *Node {
	if n := b.nodes[p]; n != nil {
		return n
	}
	n := newNode(p)
	b.nodes[p] = n
	n.Leaf = shape.IsLeaf(p) && b.runtime.Serves(p)
	f, found := b.funcs[funcKey{p.Type, p.Planner.Decoding}]
	found = found && (f.Strict || !shape.IsStrict(p))
	if found && (n.Leaf || shape.IsContainer(p) && b.runtime.Serves(p)) && f.Fingerprint == shape.Fingerprint(b.runtime, p) {
		n.Limit = p.Planner.FastDepth()
	} else if !n.Leaf && !shape.Fixed(p) {
		return n
	}
	switch p.Kind {
	case plan.Struct:
		n.Sorted = !slices.Equal(p.Layout.Keyed, p.Layout.Fields)
		n.Tallies = p.TracksKeys || p.Layout.HasRequired
		n.SkipsUnknown = p.Layout.CatchAll == nil && !p.RefusesUnknown && !p.TracksKeys
		for k, field := range p.Layout.Fields {
			n.Fields = append(n.Fields, b.node(field.Node))
			if field.Required && k < shape.Block {
				n.Required |= 1 << k
			}
		}
	case plan.Map:
		n.Key = b.node(p.Key)
		fallthrough
	case plan.Slice, plan.Array, plan.Pointer:
		n.Slot, n.Sorted = p.Planner.Slots.New(), p.Order != plan.Unordered
		n.Elem = b.node(p.Elem)
	}
	if n.Limit > 0 {
		b.runtime.Prepare(n)
		n.findEngine()
		n.prepareMap()
	}
	return n
}
