package compactwalk

import (
	"encoding/binary"
	"encoding/hex"
	"hash/fnv"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A fingerprint is the core.Header of a type: the hash of the text that
// docs/compact.md specifies for it.
type fingerprint struct {
	node *plan.Node
	// known is 0 until first use, since most nodes lie inside another and never need theirs.
	known atomic.Uint64
}

func fingerprintOf(n *plan.Node) core.Header { return &fingerprint{node: n} }

func (f *fingerprint) sum() uint64 {
	if f.known.Load() == 0 {
		f.known.Store(sumOf(Shape(f.node)))
	}
	return f.known.Load()
}

func sumOf(shape string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(shape))
	return h.Sum64()
}

// Append implements core.Header.
func (f *fingerprint) Append(dst []byte) []byte {
	return binary.LittleEndian.AppendUint64(dst, f.sum())
}

// Write implements core.Header.
func (f *fingerprint) Write(tw token.Writer) error {
	w := tw.(*compacttoken.Writer)
	if !w.Appends() {
		return w.Content(f.Append(nil))
	}
	w.Buf = f.Append(w.Buf)
	return nil
}

// Expect implements core.Header.
func (f *fingerprint) Expect(r token.Reader) (former *plan.Node, err error) {
	var found [8]byte
	if in := r.In(); len(in.Buf)-in.Pos >= len(found) && binary.LittleEndian.Uint64(in.Buf[in.Pos:]) == f.sum() {
		in.Pos += len(found)
		return nil, nil
	}
	at := r.Offset()
	for i := range found {
		found[i], err = r.(*compacttoken.Reader).Uint8()
		if err != nil {
			return nil, err
		}
	}
	sum := binary.LittleEndian.Uint64(found[:])
	if sum == f.sum() {
		return nil, nil
	}
	if past, ok := f.node.Planner.Config.Formers.(formerReader); ok {
		former, err = past.readerOf(f.node, sum)
	}
	if former == nil && err == nil {
		err = fault.New(fault.ErrType, at, "the data is not of this type: its fingerprint is %s, want %s (see compact.Formerly)",
			hex.EncodeToString(binary.LittleEndian.AppendUint64(nil, sum)), hex.EncodeToString(f.Append(nil)))
	}
	return former, err
}

// Shape spells out all that decides how the bytes of n are read.
func Shape(n *plan.Node) string { return shapeWith(n, nil) }

// shapeWith is [Shape] with each node replaced by what stored gives for it, if that is set.
func shapeWith(n *plan.Node, stored func(*plan.Node) *plan.Node) string {
	s := shape{numbers: map[*plan.Node]int{}, stored: stored}
	s.add(n)
	return s.String()
}

type shape struct {
	strings.Builder
	numbers map[*plan.Node]int // of the structs and unions so far
	open    []*plan.Node       // the other nodes since the innermost of those
	stored  func(*plan.Node) *plan.Node
}

// add spells a struct or a union once, and then refers to it by number. A cycle
// without either, as in "type T []T", refers to its start by distance.
func (s *shape) add(n *plan.Node) {
	if s.stored != nil {
		n = s.stored(n)
	}
	open := s.open
	if number, known := s.numbers[n]; known {
		s.WriteString("#" + strconv.Itoa(number))
		return
	}
	if i := slices.Index(open, n); i >= 0 {
		s.WriteString("^" + strconv.Itoa(len(open)-i))
		return
	}
	s.open = append(open, n)
	if n.Kind == plan.Struct || n.Kind == plan.Union {
		s.numbers[n], s.open = len(s.numbers), nil
	}
	s.spell(n)
	s.open = open
}

func (s *shape) spell(n *plan.Node) {
	switch n.Kind {
	case plan.Bool, plan.Int, plan.Uint, plan.Float, plan.Complex, plan.String:
		s.WriteString(scalarName(n.Type.Kind()))
	case plan.Bytes, plan.Slice, plan.Seq:
		s.before("[]", n.Elem)
	case plan.ByteArray, plan.Array:
		s.before("["+strconv.Itoa(n.Len)+"]", n.Elem)
	case plan.Map:
		s.before("map[", n.Key)
		s.before("]", n.Elem)
	case plan.Pointer:
		s.before("*", n.Elem)
	case plan.Convert:
		if form := n.Form(); form != "" {
			s.WriteString(strconv.Itoa(len(form)) + ":" + form)
			break
		}
		if n.WritesNil {
			s.WriteString("*")
		}
		s.before(hookName("extension", n), n.Elem)
	case plan.Struct:
		s.WriteString("struct{")
		for _, f := range n.Layout.Fields {
			s.before(f.Name+" ", f.Node)
			s.WriteString(";")
		}
		s.WriteString("}")
	case plan.Union:
		s.spellUnion(n.Union)
	case plan.Binary:
		s.WriteString(hookName("binary", n))
	case plan.Text:
		s.WriteString(hookName("text", n))
	case plan.Custom:
		s.WriteString(hookName("self", n))
	case plan.Time:
		s.WriteString("time")
	case plan.BigInt:
		s.WriteString("bigint")
	case plan.Unsupported:
		s.WriteString("unsupported")
	default:
		s.WriteString("any")
	}
}

func (s *shape) before(text string, n *plan.Node) {
	s.WriteString(text)
	s.add(n)
}

func (s *shape) spellUnion(u *plan.Variants) {
	s.WriteString("union{")
	for last := (*plan.Variant)(nil); ; s.WriteString(";") {
		last = nextVariant(u, last)
		if last == nil {
			break
		}
		s.before(strconv.Itoa(len(last.Name))+":"+last.Name+" ", last.Node)
	}
	s.WriteString("}")
}

// nextVariant returns the variant whose name follows last's, so that the order
// of registration does not matter.
func nextVariant(u *plan.Variants, last *plan.Variant) (next *plan.Variant) {
	for i := range u.List {
		if v := &u.List[i]; (last == nil || v.Name > last.Name) && (next == nil || v.Name < next.Name) {
			next = v
		}
	}
	return next
}

// scalarName gives the kinds whose width depends on the machine that of the widest.
func scalarName(k reflect.Kind) string {
	switch k {
	case reflect.Int:
		k = reflect.Int64
	case reflect.Uint, reflect.Uintptr:
		k = reflect.Uint64
	}
	return k.String()
}

// hookName names a type whose code decides what its bytes mean. Type arguments
// are left out, since they are spelled with import paths.
func hookName(hook string, n *plan.Node) string {
	name, _, _ := strings.Cut(n.Type.Name(), "[")
	return hook + "(" + name + ")"
}
