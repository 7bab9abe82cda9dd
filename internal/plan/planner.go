package plan

import (
	"cmp"
	"reflect"
	"sync"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/mem"
)

// Traits are what a plan needs to know about a format.
type Traits struct {
	Name    string
	TagKeys []string // in order of precedence

	// Text formats have string keys and sorted maps, and use no BinaryMarshaler.
	Text bool
	// JSON narrows the data model to that of encoding/json.
	JSON bool
	// Positional formats write no names, and all of a struct's fields.
	Positional bool
	// BytesInStrings says that some writers put binary data in strings.
	BytesInStrings bool
	// HasTags and HasExts say which mark an extension gets.
	HasTags, HasExts bool

	// IndexesAreKeys says that the indexes of an array read as the keys of a map, and
	// that values are found by their paths, so that a stream does not show where one ends.
	IndexesAreKeys bool
	// WatchedDepth, if set, is the nesting from which the format's own reference looks
	// for cycles, in place of config.WatchedDepth.
	WatchedDepth int

	// Keys is walk.TextKeys and Sorter is walk.Sorting in a Text format, and Fields is
	// [PositionalFields] in a Positional one. A format names them so that the others do
	// not link them.
	Keys   TextKeys
	Sorter Sorter
	Fields func(b *Builder, n *Node)

	// Untag is [UnwrapTags] in a format that HasTags, for the same reason.
	Untag func(n *Node)
	// LeastSize returns the fewest bytes that a value of n takes, up to 2 GiB, in a
	// format where that is not always one.
	LeastSize func(n *Node) int

	// Own recognizes the format's own methods and types. It may be nil.
	Own Rule
	// OwnInterface is Own for interface types, which no other rule is offered.
	OwnInterface Rule
	// AppenderSuffices says that AppendText counts even without MarshalText.
	AppenderSuffices bool
	// FieldOptions, if set, are the format's own tag options.
	FieldOptions FieldOptions
	// KeepsElement, if set, reports whether the old element v of a slice is decoded
	// into as it is. Any other starts from zero. It is [HoldsTarget] in JSON.
	KeepsElement func(elem *Node, v reflect.Value) bool
	// Quote, which [QuoteBy] makes, returns the node of a field with the string option.
	// It is nil if the option means nothing.
	Quote func(b *Builder, n *Node) *Node
	// KeyBytes returns a field's key as it is written, if that decides the
	// canonical order of fields.
	KeyBytes func(f *Field) []byte
}

// TextKeys turn addressable map keys into text, and text from offset at into keys.
type TextKeys interface {
	// Node is [Builder.TextKey].
	Node(b *Builder, t reflect.Type) *Node
	Text(n *Node, key reflect.Value) (string, error)
	Parse(n *Node, key reflect.Value, text string, at int) error
}

// A FieldGrouper is a token.Reader that must know the fields of a struct before it
// starts on one, to bring together the parts of the input that belong to each.
type FieldGrouper interface {
	ExpectFields(*Layout)
}

// A Planner makes and keeps the nodes of one format, set of options and
// direction. It is safe for concurrent use.
type Planner struct {
	_ mem.Incomparable

	Traits   *Traits
	Config   *config.Config
	Rules    *Rules
	Decoding bool
	Backend  Backend

	// AnyCosts are those of the containers that an any gets.
	AnyCosts fast.AnyCosts
	// Slots names the scratch of the programs that are made from the nodes.
	Slots fast.Slots

	mu    sync.Mutex
	nodes [places]mem.TypeCache // of *Node
	keys  mem.TypeCache         // of *Node
}

// NewPlanner returns a planner that has made no node yet.
func NewPlanner(t *Traits, c *config.Config, rules *Rules, backend Backend, decoding bool) *Planner {
	p := &Planner{Traits: t, Config: c, Rules: rules, Decoding: decoding, Backend: backend}
	p.AnyCosts.Set(t.valueClaim())
	t.addGrowth(&p.AnyCosts.Map)
	return p
}

// addGrowth adds to the cost of a map what it takes to grow one, or to gather its
// entries first, in a format that states no lengths.
func (t *Traits) addGrowth(c *fast.Cost) {
	if t.JSON {
		c.Item *= 2
	}
}

// Node returns the plan of t. It takes no lock once t is known.
func (p *Planner) Node(t reflect.Type) *Node {
	if n, ok := p.nodes[Held].Get(t).(*Node); ok {
		return n
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	b := &Builder{Planner: p}
	n := b.Node(t)
	b.finish()
	for place, fresh := range b.fresh {
		for t, n := range fresh {
			p.nodes[place].Put(t, n)
		}
	}
	return n
}

// KeyNode returns the plan of t as a map key in a text format, or nil if it
// cannot be one.
func (p *Planner) KeyNode(t reflect.Type) *Node {
	if t == nil {
		return nil
	}
	if n, ok := p.keys.Get(t).(*Node); ok || !Hashable(reflect.Zero(t)) {
		return n
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	b := &Builder{Planner: p}
	n := b.TextKey(t)
	b.finish()
	if n != nil && p.keys.Get(t) == nil {
		p.keys.Put(t, n)
	}
	return n
}

// FastDepth returns the most nesting that a back end other than the reference may handle.
//
//go:noinline
func (p *Planner) FastDepth() int {
	if p.Decoding {
		return p.Config.MaxDepth
	}
	return min(p.Config.MaxDepth, cmp.Or(p.Traits.WatchedDepth, config.WatchedDepth))
}

// HasTextKeys reports whether the keys of maps are turned into text.
func (p *Planner) HasTextKeys() bool { return p.Traits.Text && !p.Rules.ValueKeys }

// A Builder makes the nodes that one type leads to. No one else sees them
// until all are complete.
type Builder struct {
	*Planner
	fresh             [places]map[reflect.Type]*Node
	made              []*Node
	later, amendments []func()
}

// Node returns the node of t, which is incomplete if t is being built. Code
// that must look inside it waits with [Builder.Later].
func (b *Builder) Node(t reflect.Type) *Node { return b.NodeAt(t, Held) }

// Blank returns an unsupported node of t that belongs to the caller alone.
//
//go:noinline
func (b *Builder) Blank(t reflect.Type) *Node {
	n := &Node{Type: t, Planner: b.Planner}
	b.made = append(b.made, n)
	return n
}

// Plain returns a node of t that no extension or union applies to.
func (b *Builder) Plain(t reflect.Type) *Node {
	n := b.Blank(t)
	b.byType(n)
	return n
}

// Later calls f when every node has its kind and its children.
//
//go:noinline
func (b *Builder) Later(f func()) { b.later = append(b.later, f) }

// Amend calls f when the outcome of the rules is on every node, so that it can make
// an exception.
//
//go:noinline
func (b *Builder) Amend(f func()) { b.amendments = append(b.amendments, f) }

func (b *Builder) finish() {
	for i := 0; i < len(b.later); i++ {
		b.later[i]()
	}
	for _, n := range b.made {
		b.settle(n)
		if n.Kind == Map {
			b.Traits.addGrowth(&n.Cost)
		} else if b.Traits.JSON && b.Decoding && n.Kind == Slice && n.Elem.Kind == Interface {
			n.Cost.Item = fast.AnySize // a slice that doubles has no charge to spare for what its elements hold
		}
	}
	for _, amend := range b.amendments {
		amend()
	}
}

// byType applies the rules in their order of precedence.
func (b *Builder) byType(n *Node) {
	if own := b.Traits.OwnInterface; own != nil && n.Type.Kind() == reflect.Interface && own(b, n) {
		return
	}
	// A pointer's methods are found on what it points to, and an interface's
	// on what it holds.
	if k := n.Type.Kind(); k != reflect.Pointer && k != reflect.Interface {
		for _, rule := range b.Rules.Types {
			if rule(b, n) {
				n.Guarded = embedsNillable(n.Type)
				return
			}
		}
	} else if rule := b.Rules.Indirect; rule != nil && rule(b, n) {
		return
	}
	b.ByKind(n)
}

// ByKind fills in n as its type's kind says, whatever methods it has.
func (b *Builder) ByKind(n *Node) {
	switch t := n.Type; t.Kind() {
	case reflect.Bool:
		n.Kind = Bool
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		n.Kind, n.Bits = Int, t.Bits()
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Uintptr:
		n.Kind, n.Bits = Uint, t.Bits()
	case reflect.Float32, reflect.Float64:
		n.Kind, n.Bits = Float, t.Bits()
	case reflect.Complex64, reflect.Complex128:
		n.Kind, n.Bits = Complex, t.Bits()/2
		if b.Traits.JSON {
			n.Refuse("JSON has no complex numbers")
		}
	case reflect.String:
		n.Kind = String
	case reflect.Interface:
		n.Kind = Interface
		if b.Traits.Positional && t.NumMethod() > 0 {
			n.Refuse("the format writes no types, so the interface's variants must be registered (see godwit.Union)")
		}
	case reflect.Pointer:
		if pointsToItself(t) {
			n.Refuse("the type is a cycle of pointers that holds no value")
			return
		}
		n.Kind = Pointer
		n.Elem = b.NodeAt(t.Elem(), pointeeOf(t))
	case reflect.Slice:
		n.Kind = Slice
		n.Elem = b.NodeAt(t.Elem(), Addressed)
		if n.Elem.isByte() {
			n.Kind = Bytes
		}
	case reflect.Array:
		n.Kind, n.Len = Array, t.Len()
		n.Elem = b.NodeAt(t.Elem(), n.inner(nil))
		if n.Elem.isByte() && !b.Traits.JSON {
			n.Kind = ByteArray
		}
	case reflect.Map:
		b.mapOf(n)
	case reflect.Struct:
		b.structOf(n)
	case reflect.Func:
		if !t.CanSeq() {
			n.Refuse("a function cannot be serialized")
			return
		}
		n.Kind = Seq
		n.Elem = b.Node(t.In(0).In(0))
	case reflect.Chan:
		n.Refuse("a channel cannot be serialized")
	default:
		n.Refuse("an unsafe pointer cannot be serialized")
	}
}

// Refuse makes n unsupported.
//
//go:noinline
func (n *Node) Refuse(why string) { n.Kind, n.Why = Unsupported, why }

func (n *Node) isByte() bool { return n.Kind == Uint && n.Bits == 8 }

// pointsToItself reports whether following t, as in "type P *P", never leaves pointers.
func pointsToItself(t reflect.Type) bool {
	// One goes at twice the pace of the other, so that a cycle brings the two together.
	for ahead := t; ahead.Kind() == reflect.Pointer && ahead.Elem().Kind() == reflect.Pointer; {
		t, ahead = t.Elem(), ahead.Elem().Elem()
		if t == ahead {
			return true
		}
	}
	return false
}

func (b *Builder) mapOf(n *Node) {
	n.Kind = Map
	n.Elem = b.Node(n.Type.Elem())
	if !b.Traits.Text {
		n.Key = b.Node(n.Type.Key())
		return
	}
	n.Key = b.Traits.Keys.Node(b, n.Type.Key())
	if n.Key == nil {
		n.Refuse("a key of type " + n.Type.Key().String() + " cannot be written as text")
	}
}

// TextKey returns the node of a map key in a text format, or nil. Its kind is
// String, Int, Uint or Text, or outside JSON also Bool, Float or Interface.
func (b *Builder) TextKey(t reflect.Type) *Node {
	n := b.Blank(t)
	switch kind := t.Kind(); {
	case b.Decoding && Implements(t, textUnmarshaler),
		!b.Decoding && kind != reflect.String && (t.Implements(textMarshaler) || Implements(t, textMarshaler)):
		n.Kind, n.Guarded = Text, embedsNillable(t)
	case kind != reflect.String && b.hasOnlyAppender(t):
		n.Kind, n.Guarded, n.Appends = Text, embedsNillable(t), true
	case kind == reflect.String, kind >= reflect.Int && kind <= reflect.Uintptr:
		b.ByKind(n)
	case b.Traits.JSON:
		return nil
	case kind == reflect.Bool, kind == reflect.Float32, kind == reflect.Float64, kind == reflect.Interface && t.NumMethod() == 0:
		b.ByKind(n)
	default:
		return nil
	}
	return n
}
