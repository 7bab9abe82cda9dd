//go:build !godwit.safe

package kvengine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/kv/kvtoken"
	"github.com/godwit-codec/godwit/internal/format/kv/kvwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// An engine makes a program for each struct with keys, map with string or
// integer keys, and empty interface. The reference does the rest, and comes
// back for those inside.
type engine struct{ profile *core.Profile }

func newEngine(p *core.Profile) core.Engine { return engine{p} }

// A program writes one struct. A mem.Pointer that goes with it is the address
// of such a struct, and every offset and cast comes from its plan.
type program struct {
	node    *plan.Node
	profile *core.Profile
	typ     *mem.Type
	code    []step
	digits  int // of floats
}

// A step writes one field.
type step struct {
	op     opcode
	probe  plan.Probe // of size 0 if the field is always written, or op is putCall
	bits   int        // of a number
	offset uintptr
	key    string         // as it is written, with the colon
	short  [shortKey]byte // the start of key
	field  *plan.Field
}

// shortKey is the longest key that is written with one store.
const shortKey = 16

type opcode uint8

const (
	putCall opcode = iota // the program of the field's own node
	putBool
	putInt
	putUint
	putFloat
	putString
	putTime
)

var opcodeNames = [...]string{"node", "bool", "int", "uint", "float", "string", "time"}

// Encoder implements core.Engine.
func (e engine) Encoder(n *plan.Node) *core.Encoder {
	switch {
	case n.Kind == plan.Struct && !n.Layout.AsArray && n.Layout.CatchAll == nil:
		return e.structProgram(n)
	case n.Kind == plan.Map && n.HasPlainKeys():
		return newMapProgram(n)
	case n.Kind == plan.Interface && n.Type.NumMethod() == 0:
		return anyProgram(n)
	}
	return nil
}

func (e engine) structProgram(n *plan.Node) *core.Encoder {
	p := &program{node: n, profile: e.profile, typ: mem.TypeOf(n.Type), digits: kvtoken.FloatDigits(&e.profile.Config)}
	for _, f := range n.Layout.Keyed {
		key := string(kvwire.AppendKey(nil, f.Name)) + ":"
		st := step{op: e.opcodeOf(f), probe: f.Probe, bits: f.Node.Bits, offset: f.Offset, key: key, field: f}
		copy(st.short[:], key)
		p.code = append(p.code, st)
	}
	encoder := &core.Encoder{Run: p.run, Program: core.Program{Code: p}}
	if !slices.ContainsFunc(p.code, func(st step) bool { return st.op == putCall }) {
		encoder.Append = p.appendRecord
	}
	return encoder
}

func (engine) opcodeOf(f *plan.Field) opcode {
	if len(f.Via) > 0 || f.Omit == plan.OmitOther {
		return putCall
	}
	switch f.Node.Kind {
	case plan.Bool:
		return putBool
	case plan.Int:
		return putInt
	case plan.Uint:
		return putUint
	case plan.Float:
		return putFloat
	case plan.Time:
		return putTime
	case plan.String:
		return putString
	}
	return putCall
}

// Decoder implements core.Engine. Reading is left to the reference.
func (engine) Decoder(*plan.Node) *core.Decoder { return nil }

// Listing implements core.Code.
func (p *program) Listing() string {
	var s strings.Builder
	for i, st := range p.code {
		fmt.Fprintf(&s, "%3d  %-6s +%-4d %s", i, opcodeNames[st.op], st.offset, st.key)
		if st.field.Omit != plan.OmitNever {
			s.WriteString(" unless omitted")
		}
		s.WriteByte('\n')
	}
	return s.String()
}
