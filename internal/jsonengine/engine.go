//go:build !godwit.safe

package jsonengine

import (
	"slices"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// An engine makes and keeps the programs of one profile.
//
// Throughout, a mem.Pointer that goes with a node, a program or an instruction
// is the address of a value of its type. The compilers keep that true by taking
// every offset, size and cast from the plan.
type engine struct {
	profile  *core.Profile
	programs map[*plan.Node]*program
	routines map[*plan.Node]*routine
	lists    int // how many kinds of scratch list the routines use
}

func newEngine(p *core.Profile) core.Engine {
	return &engine{profile: p, programs: map[*plan.Node]*program{}, routines: map[*plan.Node]*routine{}}
}

// Encoder implements core.Engine.
func (e *engine) Encoder(n *plan.Node) *core.Encoder {
	prog := e.program(n)
	if prog.code[0].op == putByWalk && prog.code[0].node == n {
		return nil
	}
	run := func(w *Writer, p mem.Pointer) (err error) {
		w.Buf, err = w.run(w.Buf, prog, p, single)
		return err
	}
	return &core.Encoder{Code: prog, Run: func(tw token.Writer, p core.Ref) error {
		w := tw.(*Writer)
		if w.indenting {
			return w.Indent(func() error { return run(w, p) })
		}
		return run(w, p)
	}}
}

// Decoder implements core.Engine.
func (e *engine) Decoder(n *plan.Node) *core.Decoder {
	rt := e.routine(n)
	if rt.op == getByWalk {
		return nil
	}
	return &core.Decoder{Code: rt, Run: func(tr token.Reader, p core.Ref) error {
		r := tr.(*Reader)
		if r.Stream != nil {
			if err := r.Buffer(); err != nil {
				return err
			}
		}
		var err error
		r.Pos, err = r.value(rt, p, r.Pos)
		return err
	}}
}

// isQuoted reports whether n is a field of one of the given kinds with the string option.
func isQuoted(n *plan.Node, kinds ...plan.Kind) bool {
	return n.Kind == plan.Custom && n.Hook.Name == quotedHook && slices.Contains(kinds, n.Elem.Kind)
}

// bySize picks the opcode for a number among four that stand in order of width.
func bySize[Op ~uint8](op8 Op, bits int) Op {
	for ; bits > 8; bits /= 2 {
		op8++
	}
	return op8
}
