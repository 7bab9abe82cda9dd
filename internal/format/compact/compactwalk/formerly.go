package compactwalk

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/walk"
)

// A Change says that a type was once another. Data from then is read by a profile in which
// the new type is an extension with the old one on the wire, so the change may lie at any depth.
type Change struct {
	Old, New reflect.Type
	// Upgrade takes a pointer to each of the two.
	Upgrade func(old, current any) error
}

// Option returns the option that adds c.
func (c *Change) Option() config.Option {
	return config.Func(func(settings *config.Config) { settings.Formers = link{c, settings.Formers} })
}

// A link is the config.Chain of changes. The code below is reached only through its methods.
type link struct {
	change  *Change
	earlier config.Chain
}

// A formerReader is a link, for a program that may have to do without.
type formerReader interface {
	// readerOf returns the node that reads, into the type of n, what an earlier form of that
	// type wrote under the fingerprint sum. It returns nil if there was no such form.
	readerOf(n *plan.Node, sum uint64) (*plan.Node, error)
}

// Earlier implements config.Chain.
func (l link) Earlier() config.Chain { return l.earlier }

// Check implements core.Formers. Changes mean nothing in another format.
func (l link) Check(p *core.Profile) error {
	if _, isCompact := p.Tokens.(*shared); !isCompact {
		return nil
	}
	return l.pastOf(p).misuse()
}

func (l link) readerOf(n *plan.Node, sum uint64) (*plan.Node, error) {
	versions, err := l.pastOf(core.ProfileOf(n.Planner)).versionsOf(n)
	switch {
	case err != nil:
		return nil, fault.Usage("%v", err)
	case versions[sum] == nil:
		return nil, nil
	}
	return versions[sum].reader(), nil
}

// A past is what one profile knows of the earlier forms of its types.
type past struct {
	profile  *core.Profile
	changes  []*Change // in the order of their options
	misuse   func() error
	versions sync.Map // by node, of functions that return the results of findVersions
}

func (l link) pastOf(profile *core.Profile) *past {
	known := &profile.Tokens.(*shared).past
	if known.Load() == nil {
		p := &past{profile: profile}
		for chain := config.Chain(l); chain != nil; chain = chain.Earlier() {
			if c := chain.(link).change; !slices.Contains(p.changes, c) {
				p.changes = slices.Insert(p.changes, 0, c)
			}
		}
		p.misuse = sync.OnceValue(p.check)
		known.CompareAndSwap(nil, p)
	}
	return known.Load().(*past)
}

// check returns what is wrong with the changes.
func (p *past) check() error {
	if !p.profile.Config.Has(config.Fingerprint) {
		return errors.New("Formerly needs the option Fingerprint, since nothing else tells which type wrote the data") //nolint:staticcheck // a name
	}
	for _, c := range p.changes {
		if p.comesFrom(c.Old, c.New, map[reflect.Type]bool{}) {
			return fmt.Errorf("%v is part of a cycle of upgrades", c)
		}
	}
	for _, c := range p.changes {
		if err := p.profile.Decoding.Node(c.Old).Check(); err != nil {
			return fmt.Errorf("the old type of %v cannot be read: %w", c, fault.Finish(err, c.Old.String()))
		}
		if _, err := p.versionsOf(p.profile.Decoding.Node(c.New)); err != nil {
			return err
		}
	}
	return nil
}

func (c *Change) String() string { return fmt.Sprintf("Formerly[%v, %v]", c.Old, c.New) }

// comesFrom reports whether t is origin, or is made from it by upgrades.
func (p *past) comesFrom(t, origin reflect.Type, seen map[reflect.Type]bool) bool {
	if t == origin || seen[t] {
		return t == origin
	}
	seen[t] = true
	return slices.ContainsFunc(p.changes, func(c *Change) bool { return c.New == t && p.comesFrom(c.Old, origin, seen) })
}

// A choice says for some changed types which change data has yet to go through, or nil for none.
type choice map[reflect.Type]*Change

// A version is one form that a type may have had.
type version struct {
	choice choice
	reader func() *plan.Node // which is made when data first needs it
}

// maxVersions bounds the forms of one type. They multiply with the changed types inside it.
const maxVersions = 4096

// versionsOf returns the forms of n's type by their fingerprints.
func (p *past) versionsOf(n *plan.Node) (map[uint64]*version, error) {
	find, known := p.versions.Load(n)
	if !known {
		find, _ = p.versions.LoadOrStore(n, sync.OnceValues(func() (map[uint64]*version, error) {
			found := map[uint64]*version{}
			return found, p.findVersions(n, choice{}, found)
		}))
	}
	return find.(func() (map[uint64]*version, error))()
}

// findVersions adds to found the forms of n's type that agree with chosen.
func (p *past) findVersions(n *plan.Node, chosen choice, found map[uint64]*version) error {
	sum, open := p.fingerprintUnder(n, chosen)
	switch {
	case open == nil && found[sum] != nil:
		return fmt.Errorf("a %v has the same fingerprint %s as %s, so their data cannot be told apart", n.Type, p.describe(found[sum].choice), p.describe(chosen))
	case open == nil && len(found) == maxVersions:
		return fmt.Errorf("the changes of the types in %v give it over %d forms; drop those that no data has any more", n.Type, maxVersions)
	case open == nil:
		found[sum] = &version{chosen, sync.OnceValue(func() *plan.Node { return p.profileUnder(chosen).Decoding.Node(n.Type) })}
		return nil
	}
	for _, c := range append([]*Change{nil}, p.changes...) {
		if c != nil && c.New != open {
			continue
		}
		next := maps.Clone(chosen)
		next[open] = c
		if err := p.findVersions(n, next, found); err != nil {
			return err
		}
	}
	return nil
}

// fingerprintUnder returns the fingerprint that n's type has by chosen, and the first changed
// type in it for which that has no entry, or nil.
func (p *past) fingerprintUnder(n *plan.Node, chosen choice) (sum uint64, open reflect.Type) {
	shape := shapeWith(n, func(n *plan.Node) *plan.Node {
		// No option applies to a node that is not its type's own, such as that of a time with a form.
		for n == n.Planner.Node(n.Type) {
			c, isChosen := chosen[n.Type]
			if !isChosen && open == nil && slices.ContainsFunc(p.changes, func(c *Change) bool { return c.New == n.Type }) {
				open = n.Type
			}
			if c == nil {
				break
			}
			n = n.Planner.Node(c.Old)
		}
		return n
	})
	return sumOf(shape), open
}

// describe names the upgrades in chosen.
func (p *past) describe(chosen choice) string {
	text, joint := "", "by "
	for _, c := range p.changes {
		if chosen[c.New] == c {
			text, joint = text+joint+c.String(), " and "
		}
	}
	if text == "" {
		return "today"
	}
	return text
}

// profileUnder returns a profile that reads data with no fingerprint, and upgrades it as chosen says.
func (p *past) profileUnder(chosen choice) *core.Profile {
	settings := p.profile.Config
	settings.Flags, settings.Formers = settings.Flags&^config.Fingerprint, nil
	for _, c := range chosen {
		if c != nil {
			p.overrideOf(c).Option().Apply(&settings)
		}
	}
	return core.NewProfile(p.profile.Driver, settings)
}

// overrideOf returns the rule that reads c's new type as its old one. It leaves alone
// the values that describe themselves, which are no part of a fingerprint.
func (p *past) overrideOf(c *Change) *plan.Override {
	current := p.profile.Decoding.Node(c.New)
	e := &plan.Extension{Type: c.New, Wire: c.Old, Walker: walk.Extensions{}, FromWire: func(v, old any) error {
		clearWritten(current, reflect.ValueOf(v).Elem())
		return c.Upgrade(old, v)
	}}
	rule := e.Override().Rule
	return &plan.Override{Rule: func(b *plan.Builder, n *plan.Node) bool { return b.Traits.Positional && rule(b, n) }}
}

// clearWritten makes the addressable value v zero, but for the fields that decoding leaves as they are.
func clearWritten(n *plan.Node, v reflect.Value) {
	if n.Kind != plan.Struct && n.Kind != plan.Array {
		v.SetZero()
		return
	}
	_ = eachPart(n, v, func(part *plan.Node, value reflect.Value) error { // which never fails
		clearWritten(part, value)
		return nil
	})
}
