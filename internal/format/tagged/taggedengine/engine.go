//go:build !godwit.safe

package taggedengine

import (
	"sync"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// An engine holds the programs of one profile.
type engine struct {
	*taggedtoken.Tables
	profile *core.Profile
	// The most nesting that the engine reads, and writes.
	maxDepth, writeDepth int

	quick [taggedtoken.Map + 1]quickHeads // by class, once an Encoder has been asked for

	// anyNode is the node that writes an any, and plainAny says that its opcode is opPlainAny.
	anyNode  *plan.Node
	plainAny bool
	// What the options ask of the content of an any that is read.
	checksAny, tracksAny bool
	// utf8 is nil unless some text is checked.
	utf8 *config.Validator
	// int64Lead is the Lead of the node of int64.
	int64Lead byte
	// These write a []any and a map[string]any.
	anyList, anyMap *writeProgram

	detached *taggedtoken.Writer
	wires    sync.Pool // of *wire

	mu      sync.Mutex // held while compiling
	writers map[*plan.Node]*writeProgram
	readers map[*plan.Node]*readProgram
	dynamic mem.TypeCache // of *writeProgram, by the type that an any holds
}

// A compiler is an engine as a core.Engine. Programs embed the engine, and would each get
// wrappers of these methods.
type compiler struct{ engine *engine }

func newEngine(p *core.Profile) core.Engine {
	e := new(engine)
	e.Tables, e.profile, e.utf8 = tablesOf(p), p, p.Config.UTF8
	e.maxDepth, e.writeDepth = p.Decoding.FastDepth(), p.Encoding.FastDepth()
	e.checksAny, e.tracksAny = p.Config.Has(config.ValidateUTF8), p.Config.Has(config.RejectDuplicateKeys)
	e.detached = p.NewDetachedWriter().(*taggedtoken.Writer)
	e.writers, e.readers = map[*plan.Node]*writeProgram{}, map[*plan.Node]*readProgram{}
	e.wires.New = func() any { return new(wire) }
	return &compiler{e}
}

// Encoder implements core.Engine.
func (k *compiler) Encoder(n *plan.Node) *core.Encoder {
	e := k.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.anyNode == nil {
		for class := range e.quick {
			e.quick[class] = quickHeadsOf(&e.Heads[class])
		}
		e.prepareAny()
	}
	if e.writeOpOf(n) == opReference {
		return nil
	}
	c := e.writeProgramOf(n)
	program := &core.Encoder{
		Program: core.Program{Code: c},
		Run: func(tw token.Writer, v core.Ref) error {
			w := tw.(*taggedtoken.Writer)
			depth := w.Depth
			o := output{w: w}
			at, err := c.run(&o, o.resume(w.Buf), v, fast.Single, depth, nil)
			w.Buf, w.Depth = o.bytes(at), depth
			return err
		},
	}
	if e.Symbol == nil {
		program.Append = c.appendOne
	}
	return program
}

// Decoder implements core.Engine.
func (k *compiler) Decoder(n *plan.Node) *core.Decoder {
	e := k.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.readOpOf(n) == opReference {
		return nil
	}
	c := e.readProgramOf(n)
	program := &core.Decoder{
		Program: core.Program{Code: c},
		Run: func(tr token.Reader, v core.Ref) (err error) {
			r := tr.(*taggedtoken.Reader)
			depth := r.Depth
			end, err := c.run(r, v, fast.Single, r.Pos, depth)
			if err == nil { // an error leaves Pos where the Reader stopped, as in the reference
				r.Pos = end
			}
			r.Depth = depth
			return err
		},
	}
	if c.isFlat() {
		program.Flat = c.readFlat
	}
	return program
}
