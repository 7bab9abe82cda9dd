//go:build !godwit.safe

package jsonengine

import (
	"slices"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// An engine makes and keeps the programs of one profile.
//
// Throughout, a mem.Pointer that goes with a node, a program or a step
// is the address of a value of its type. The compilers keep that true by taking
// every offset, size and cast from the plan.
type engine struct {
	profile *core.Profile
	spec    *jsontoken.Spec
	writers map[*plan.Node]*writeProgram
	readers map[*plan.Node]*readProgram
	held    *heldPrograms // nil until an interface is written
}

func newEngine(p *core.Profile) core.Engine {
	return &engine{profile: p, spec: p.Tokens.(*jsontoken.Spec), writers: map[*plan.Node]*writeProgram{}, readers: map[*plan.Node]*readProgram{}}
}

// referenceOf returns the back end that takes the values of n that the engine declines.
func referenceOf(n *plan.Node) plan.Backend { return core.ProfileOf(n.Planner).Reference() }

// A reader and a writer add the engine's methods to the token types.
type (
	reader struct{ *jsontoken.Reader }
	writer struct{ *jsontoken.Writer }
)

// Encoder implements core.Engine.
func (e *engine) Encoder(n *plan.Node) *core.Encoder {
	prog := e.writeProgramOf(n)
	if prog.code[0].op == putReference && prog.code[0].node == n {
		return nil
	}
	return &core.Encoder{Program: core.Program{Code: prog}, Run: func(tw token.Writer, p core.Ref) error {
		w := writer{tw.(*jsontoken.Writer)}
		if w.Indenting() {
			return w.runIndented(prog, p)
		}
		n, err := w.run(len(w.Buf), prog, p, fast.Single)
		w.Buf = w.Buf[:n]
		return err
	}}
}

func (w writer) runIndented(prog *writeProgram, p mem.Pointer) error {
	return w.Indent(func() error {
		n, err := w.run(len(w.Buf), prog, p, fast.Single)
		w.Buf = w.Buf[:n]
		return err
	})
}

// Decoder implements core.Engine.
func (e *engine) Decoder(n *plan.Node) *core.Decoder {
	prog := e.readProgramOf(n)
	if prog.op == getReference {
		return nil
	}
	return &core.Decoder{Program: core.Program{Code: prog}, Run: func(tr token.Reader, p core.Ref) error {
		r := reader{tr.(*jsontoken.Reader)}
		if r.Stream != nil {
			if err := r.Buffer(); err != nil {
				return err
			}
		}
		end, err := r.value(prog, p, r.Pos)
		if err == nil || fault.IsSoft(err) { // any other error leaves Pos where the Reader stopped
			r.Pos = end
		}
		return err
	}}
}

// isQuoted reports whether n is a field of one of the given kinds with the string option.
func isQuoted(n *plan.Node, kinds ...plan.Kind) bool {
	return n.Kind == plan.Custom && n.Hook.Quotes && slices.Contains(kinds, n.Elem.Kind)
}

// wireOf returns a zero value of the node n, whose type is t, for an extension to convert.
// It lies in room if it can, since no user's code sees its address then.
func wireOf(room *jsontoken.Wire, n *plan.Node, t *mem.Type) mem.Pointer {
	switch n.FastKind() {
	case plan.Bool, plan.Int, plan.Uint, plan.Float:
		room.Number = 0
		return mem.Pointer(&room.Number)
	case plan.String:
		room.Text = ""
		return mem.Pointer(&room.Text)
	}
	return t.New()
}

// bySize picks the opcode for a number among four that stand in order of width.
func bySize[Op ~uint8](op8 Op, bits int) Op {
	for ; bits > 8; bits /= 2 {
		op8++
	}
	return op8
}
