package hashicorp

import (
	"cmp"
	"reflect"
	"slices"
	"time"

	"github.com/godwit-codec/godwit/internal/dialect/gocodec"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A LoneTime is a time that is passed to Encode or Decode itself, and not inside another
// value. The fork then uses the format's own methods, whatever the options.
type LoneTime time.Time

var (
	timeType     = reflect.TypeFor[time.Time]()
	loneTimeType = reflect.TypeFor[LoneTime]()
)

// types plans types for one format and one shape of options.
type types struct{ gocodec.Planning }

func amendRules(r *plan.Rules, p gocodec.Planning) {
	t := types{p}
	r.Dialect, r.SortsFields = "hashicorp", true
	r.Types = []plan.Rule{t.selfer, t.time, p.BuiltIn, p.Extension, p.Methods, t.byKind}
}

func (t types) has(flag gocodec.Flags) bool { return t.Flags&flag != 0 }

// selfer puts a type's own methods before its extension.
func (t types) selfer(b *plan.Builder, n *plan.Node) bool {
	return plan.Implements(n.Type, t.Selfer) && t.Methods(b, n)
}

// time keeps MessagePack's times on the fast paths under TimeNotBuiltin, since the
// Spec and the reader know their binary form.
func (t types) time(_ *plan.Builder, n *plan.Node) bool {
	switch {
	case n.Type == timeType && t.Format == gocodec.Msgpack:
		n.Kind = plan.Time
	case n.Type == loneTimeType:
		n.Kind, n.Hook = plan.Custom, &plan.Hook{Name: ownRules, HidesAddress: true, Encode: writeLoneTime, Decode: readLoneTime}
	default:
		return false
	}
	return true
}

func writeLoneTime(w token.Writer, v reflect.Value) error {
	return w.Time(time.Time(*mem.AddrOf[LoneTime](v)))
}

func readLoneTime(r token.Reader, v reflect.Value) error {
	t, err := anyTime(r)
	if err == nil {
		*mem.AddrOf[LoneTime](v) = LoneTime(t)
	}
	return err
}

// anyTime reads a time in any of its forms.
func anyTime(r token.Reader) (time.Time, error) {
	if m, ok := r.(*msgpackReader); ok {
		return m.time(true)
	}
	return r.Time()
}

// ownRules names, for people, what serializes a value that no fast path may take.
const ownRules = "the rules of HashiCorp's go-msgpack"

func keepIf(n *plan.Node, differs bool) {
	if differs {
		n.KeepToReference("it is serialized by " + ownRules)
	}
}

func (t types) byKind(b *plan.Builder, n *plan.Node) bool {
	kind := n.Type.Kind()
	t.ByKind(b, n)
	switch {
	case kind == reflect.Complex64, kind == reflect.Complex128:
		n.Refuse("a complex number cannot be serialized")
	case b.Decoding:
		t.amendDecoding(b, n)
	default:
		t.amendEncoding(b, n)
	}
	return true
}

func (t types) amendEncoding(b *plan.Builder, n *plan.Node) {
	switch sorted := t.has(gocodec.NaturalOrder); {
	case n.Kind == plan.String: // the Spec has one head for these and for the names of fields
		keepIf(n, t.has(gocodec.StringToRaw) && t.has(gocodec.WriteExt))
	case n.Kind == plan.Map && sorted:
		key := n.Type.Key()
		if kind := key.Kind(); kind > reflect.Float64 && kind != reflect.String {
			b.Amend(func() { n.Order = plan.ByEncoding }) // times too
		} else if n.Key.Kind == plan.Custom { // a key that is sorted by value is written by its kind
			n.Key = b.Blank(key)
			b.ByKind(n.Key)
		}
	case n.Kind == plan.Struct && n.Layout.Rest != nil && sorted:
		b.Amend(func() { n.Order = plan.Unordered }) // the fields come first
		sortMembers(n.Layout.Rest)
	}
}

func sortMembers(rest *plan.Rest) {
	unsorted := rest.Members
	rest.Members = func(v reflect.Value) ([]plan.Member, error) {
		members, err := unsorted(v)
		slices.SortFunc(members, func(a, b plan.Member) int { return cmp.Compare(a.Name, b.Name) })
		return members, err
	}
}

func (t types) amendDecoding(b *plan.Builder, n *plan.Node) {
	switch n.Kind {
	case plan.Float: // JSON's are rounded to 64 bits first
		keepIf(n, t.Format == gocodec.JSON && n.Bits == 32)
	case plan.Bytes, plan.ByteArray, plan.Slice, plan.Array:
		b.Amend(func() {
			n.Overfills = 0
			if n.Type.Kind() == reflect.Slice || t.has(gocodec.ErrorIfNoArrayExpand) { // a slice only if it was passed by value
				n.Overfills = n.ItemsFrom
			}
			n.ChecksLength = n.ChecksLength && n.Overfills != 0
			n.BytesFrom &^= token.Kinds(token.KindMap)
			n.CutsBytes, n.RegrowsZero = true, n.Type.Elem().Kind() == reflect.Struct
		})
	case plan.Map:
		keepIf(n, t.has(gocodec.NilDeletes))
		b.Amend(func() {
			n.NilDeletes = t.has(gocodec.NilDeletes)
			n.Merges = n.Merges && n.Type.Elem().Kind() != reflect.Struct
		})
	}
}
