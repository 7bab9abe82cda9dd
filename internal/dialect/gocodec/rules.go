package gocodec

import (
	"reflect"
	"strings"
	"sync"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonengine"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedengine"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// A dialect is go-codec's meaning for one format and one shape of options.
type dialect struct {
	*Library
	format   Format
	flags    Flags
	extended typeList
	config   config.Config
}

func (d *dialect) driver() (driver *core.Driver) {
	if d.format == JSON {
		driver = jsonengine.NewDriver(d.jsonSpec)
		driver.Traits = plan.Traits{Name: JSON.String(), Text: true, Keys: walk.TextKeys{}}
		driver.Framed = false
	} else {
		driver = taggedengine.NewDriver(plan.Traits{Name: d.format.String()}, d.spec)
	}
	driver.Rules, driver.Router = d.rules(), new(router)
	return driver
}

func (d *dialect) rules() *plan.Rules {
	r := &plan.Rules{
		Dialect: "codec",
		Types:   []plan.Rule{d.builtIn, d.extension, d.methods, d.byKind},

		EncodeKey: func(w token.Writer, n *plan.Node, key reflect.Value) ([]byte, error) {
			return encoderOf(w).keyAside(n, key)
		},
		CompareFields: func(f, g *plan.Field) int { return strings.Compare(f.Name, g.Name) },
		SortsFields:   d.flags.has(NaturalOrder),
		Sorter:        walk.Sorting{},
		ValueKeys:     true,

		Merge: plan.MergeRules{
			SliceElements: !d.flags.has(SliceElementReset),
			ArrayElements: !d.flags.has(SliceElementReset),
			Interfaces:    !d.flags.has(InterfaceReset),
			ArrayRest:     true,
			NilZeroesAll:  true,
		},
		Accept:  plan.AcceptRules{ArrayAsStruct: true, MapAsList: true, SurplusElements: !d.flags.has(ErrorIfNoArrayExpand)},
		ReadAny: func(r token.Reader, iface reflect.Type) (any, error) { return decoderOf(r).fresh(iface) },

		FillInterface: walk.DecodeByRules,
		FreshAny:      true,
		UnknownField:  noField,
		Overfull: func(at, room int) error {
			return fault.New(fault.ErrOverflow, at, "the input has more than the %d elements that fit", room)
		},
	}
	if !d.flags.has(MapValueReset) {
		r.Merge.MapValues = walk.MergeMapValue
	}
	if d.flags.has(NaturalOrder) {
		r.Order = plan.ByValue
	}
	if amend := d.Edition.Rules; amend != nil {
		amend(r, Planning{d.Library, d.format, d.flags, d.builtIn, d.extension, d.methods, d.byKind})
	}
	return r
}

func noField(at int) error { return fault.New(fault.ErrUnknownField, at, "no matching struct field") }

// A router keeps from the fast paths what they cannot know of: that a value is a key,
// or that the rest of it has yet to arrive. It also holds what a profile's Decoders share.
type router struct {
	draftings sync.Map // *plan.Node to its drafting
	spares    fast.Pool[spare]
}

func routerOf(p *core.Profile) *router { return p.Driver.Router.(*router) }

func (*router) Encode(w token.Writer, n *plan.Node, v reflect.Value) error {
	return encoderOf(w).child(n, v)
}
func (*router) Decode(r token.Reader, n *plan.Node, v reflect.Value) error {
	return decoderOf(r).child(n, v)
}
