//go:build go1.27 && goexperiment.jsonv2 && !godwit.safe

package jsonv2

import (
	"errors"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/json/jsonengine"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// A dialect is the plans and the programs for one set of flags.
type dialect struct {
	flags
	profile *core.Profile
	// asksIsZero says that some plan calls a user's IsZero method, which no writer sees.
	asksIsZero atomic.Bool

	mu               sync.Mutex
	sources, targets mem.TypeCache // of *root
	writers          fast.Pool[writer]
}

// A root is what is known of a type that callers pass.
type root struct {
	// served says that the engine takes every type that this one leads to.
	served bool
	// readers are kept for each type, since they learn how much memory its values need.
	readers fast.Pool[reader]
}

var dialects sync.Map // from flags to *dialect

func dialectOf(on flags) *dialect {
	d, ok := dialects.Load(on)
	if !ok {
		d, _ = dialects.LoadOrStore(on, newDialect(on))
	}
	return d.(*dialect)
}

// errDeclined stops the engine. No caller sees it.
var errDeclined = errors.New("the value is left to the standard package")

func newDialect(on flags) *dialect {
	d := &dialect{flags: on}
	spec := jsontoken.Spec{Escaping: jsonwire.KeepSeparators}
	if on.has(escapeJS) {
		spec.Escaping = jsonwire.EscapeMinimal
	}
	if on.has(escapeHTML) {
		spec.Escaping |= jsonwire.EscapeHTML
	}
	driver := jsonengine.NewDriver(func(*config.Config) jsontoken.Spec { return spec })
	driver.Traits = plan.Traits{Name: "json", TagKeys: []string{"json"}, Text: true, JSON: true, Keys: strictKeys{}, FieldOptions: d}
	driver.Reference = reference{}
	driver.Rules = &plan.Rules{
		Dialect:  "json/v2",
		Types:    []plan.Rule{d.planType},
		Indirect: d.planIndirect,
		Sorter:   walk.Sorting{},
		Merge:    plan.MergeRules{NilZeroesAll: true},
		ReadAny:  func(token.Reader, reflect.Type) (any, error) { return nil, errDeclined },
	}
	if on.has(deterministic) {
		driver.Rules.Order = plan.ByText
	}
	c := config.Default()
	c.Flags = config.MatchCase | config.ValidateUTF8 | config.RejectDuplicateKeys | config.NoGenerated
	c.Uniqueness = walk.Uniqueness{}
	if on.has(rejectUnknown) {
		c.Flags |= config.RejectUnknownFields
	}
	d.profile = core.NewProfile(driver, c)
	return d
}

// rootOf returns what cache, which goes with the planner p, knows of t.
func (d *dialect) rootOf(cache *mem.TypeCache, p *plan.Planner, t reflect.Type) *root {
	if r, ok := cache.Get(t).(*root); ok {
		return r
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if cache.Get(t) == nil {
		cache.Put(t, &root{served: !p.Node(t).LeadsTo(isForeign)})
	}
	return cache.Get(t).(*root)
}

// reference takes what the engine declines: hooks, null, and the way to the standard package.
type reference struct{}

func (reference) Encode(w token.Writer, n *plan.Node, v reflect.Value) error {
	switch n.Kind {
	case plan.Custom:
		return n.Hook.Encode(w, v)
	case plan.Interface:
		if v.IsNil() {
			return w.Nil()
		}
		return walk.EncodeDynamic(w, n.Planner, v.Elem())
	}
	return foreign.Encode(w, v)
}

func (reference) Decode(r token.Reader, n *plan.Node, v reflect.Value) error {
	in := r.In()
	in.Pos = jsonwire.SkipSpace(in.Buf, in.Pos)
	switch isHook := n.Kind == plan.Custom; {
	case in.Pos >= len(in.Buf):
	case jsonwire.IsNull(in.Buf, in.Pos) && (!isHook || !n.Hook.TakesNil):
		v.SetZero()
		in.Pos += len("null")
		return nil
	case isHook:
		return n.Hook.Decode(r, v)
	case n.Kind == plan.Bytes:
		return readBytes(r, v)
	}
	return errDeclined
}

// strictKeys refuses the keys that the engine does not parse by itself, such as 01.
type strictKeys struct{ walk.TextKeys }

func (strictKeys) Parse(*plan.Node, reflect.Value, string, int) error { return errDeclined }

func noteHandOver() {
	if OnHandOver != nil {
		OnHandOver()
	}
}
