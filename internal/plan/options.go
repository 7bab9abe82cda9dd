package plan

import (
	"fmt"
	"reflect"

	"github.com/godwit-codec/godwit/internal/config"
)

// An Override is a rule that an option brings. It comes before a type's own
// methods, and a later one before an earlier one.
type Override struct {
	Rule Rule
	// Extension is set if Rule applies one, so that an any can find it by its mark.
	Extension *Extension
}

// A link is a config.Chain.
type link struct {
	override *Override
	earlier  config.Chain
}

func (l link) Earlier() config.Chain { return l.earlier }

// Option returns the option that adds o.
func (o *Override) Option() config.Option {
	return config.Func(func(c *config.Config) { c.Overrides = link{o, c.Overrides} })
}

// overrides are a link, for a program that may have to do without.
type overrides interface {
	// offer gives n to each rule, the last one first.
	offer(b *Builder, n *Node) bool
	// typeMarked returns the type that is registered under a tag, or else an extension number.
	typeMarked(isTag bool, mark uint64) reflect.Type
}

func (l link) offer(b *Builder, n *Node) bool {
	for ok := true; ok; l, ok = l.earlier.(link) {
		if l.override.Rule(b, n) {
			return true
		}
	}
	return false
}

func (l link) typeMarked(isTag bool, mark uint64) reflect.Type {
	for ok := true; ok; l, ok = l.earlier.(link) {
		switch e := l.override.Extension; {
		case e == nil:
		case isTag && e.HasTag && e.Tag == mark, !isTag && e.HasNumber && uint64(e.Number) == mark:
			return e.Type
		}
	}
	return nil
}

func (b *Builder) byOption(n *Node) bool {
	o, ok := b.Config.Overrides.(overrides)
	return ok && o.offer(b, n)
}

// An Extension serializes values of Type as values of Wire.
type Extension struct {
	Type, Wire reflect.Type
	// ToWire sets *wire from *v, and FromWire sets *v from *wire. Neither keeps the pointers.
	ToWire, FromWire func(v, wire any) error

	// Walker runs the nodes. The option brings it, so that no other program links it.
	Walker Backend

	HasTag, HasNumber bool
	Tag               uint64
	Number            int
}

// Encode is ToWire for addressable values.
func (e *Extension) Encode(v, wire reflect.Value) error {
	return e.ToWire(v.Addr().Interface(), wire.Addr().Interface())
}

// Override returns the rule that applies e.
func (e *Extension) Override() *Override {
	return &Override{Extension: e, Rule: func(b *Builder, n *Node) bool {
		if n.Type != e.Type {
			return false
		}
		n.Kind, n.Extension = Convert, e
		if e.Wire == e.Type {
			n.Elem = b.Plain(e.Wire)
		} else {
			n.Elem = b.Node(e.Wire)
		}
		return true
	}}
}

// Tagged reports whether the Convert node n is written under a tag.
func (n *Node) Tagged() bool { return n.Extension.HasTag && n.Planner.Traits.HasTags }

// Numbered reports whether the Convert node n is written as an extension value.
func (n *Node) Numbered() bool { return n.Extension.HasNumber && n.Planner.Traits.HasExts }

// TagType returns the type that is registered under a tag, or nil.
func (p *Planner) TagType(tag uint64) reflect.Type { return p.extensionType(true, tag) }

// ExtType returns the type that is registered under an extension number, or nil.
func (p *Planner) ExtType(number int) reflect.Type { return p.extensionType(false, uint64(number)) }

func (p *Planner) extensionType(isTag bool, mark uint64) reflect.Type {
	if o, ok := p.Config.Overrides.(overrides); ok {
		return o.typeMarked(isTag, mark)
	}
	return nil
}

// Variants are the concrete types of an interface.
type Variants struct {
	List []Variant
	// Discriminator names the field that says which variant a struct is. If it
	// is empty, a value is wrapped in a map whose only key says so.
	Discriminator string
	// Walker runs the nodes, as that of an [Extension] does.
	Walker Backend
}

// A Variant is one concrete type of a union.
type Variant struct {
	Label
	Type reflect.Type
	Node *Node // set in a plan only
}

// Override returns the rule that makes iface a union of u.
func (u *Variants) Override(iface reflect.Type) *Override {
	return &Override{Rule: func(b *Builder, n *Node) bool {
		if n.Type != iface {
			return false
		}
		n.Kind, n.Union = Union, &Variants{Discriminator: u.Discriminator, Walker: u.Walker}
		for _, v := range u.List {
			v.Node = b.Node(v.Type)
			n.Union.List = append(n.Union.List, v)
		}
		if u.Discriminator != "" && !b.Traits.Positional {
			b.Later(n.checkDiscriminator)
		}
		return true
	}}
}

func (n *Node) checkDiscriminator() {
	name := n.Union.Discriminator
	for _, v := range n.Union.List {
		switch body := v.Body(); {
		case body.Kind != Struct || body.Layout.AsArray:
			n.Refuse(fmt.Sprintf("variant %v is not written as a struct with keys, so cannot take the discriminator %q", v.Type, name))
		case body.Layout.Named([]byte(name)) != nil:
			n.Refuse(fmt.Sprintf("variant %v has a field %q, which is the discriminator's name", v.Type, name))
		}
	}
}

// Body returns v's node, or for a pointer the node that it points to.
func (v *Variant) Body() *Node {
	if v.Node.Kind == Pointer {
		return v.Node.Elem
	}
	return v.Node
}

// Of returns the variant of type t, or nil.
func (u *Variants) Of(t reflect.Type) *Variant {
	return u.find(func(v *Variant) bool { return v.Type == t })
}

// Named returns the variant with the given name, or nil. A numbered variant's
// name is its number in decimal.
func (u *Variants) Named(name string) *Variant {
	return u.find(func(v *Variant) bool { return v.Name == name })
}

// Labelled is [Variants.Named] for a view of the input, which it does not copy.
func (u *Variants) Labelled(name []byte) *Variant {
	return u.find(func(v *Variant) bool { return v.Name == string(name) })
}

// HasNoData reports whether v is a struct without fields, or a pointer to one.
func (v *Variant) HasNoData() bool {
	return v.Body().Kind == Struct && len(v.Body().Layout.Fields) == 0
}

func (u *Variants) find(match func(*Variant) bool) *Variant {
	for i := range u.List {
		if match(&u.List[i]) {
			return &u.List[i]
		}
	}
	return nil
}
