//go:build !godwit.safe

package taggedengine

import (
	"sync"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// An engine holds the programs of one profile.
type engine struct {
	*taggedtoken.Tables
	profile              *core.Profile
	maxDepth, writeDepth int

	// compat says that go-codec's rules for merging and for any apply, which
	// only the reference knows.
	compat bool
	// sorts says that maps are written in order.
	sorts bool
	// plainAny says that no option changes how the usual contents of an any are written.
	plainAny bool
	anyNode  *plan.Node

	leads [256]lead

	// detached stands in for a Writer where Append has none. It is never
	// changed: a fallback borrows one from spare instead.
	detached *taggedtoken.Writer
	spare    sync.Pool
	boxes    sync.Pool // of *any, to give a value in a map an address

	mu      sync.Mutex // held while compiling
	writers map[*plan.Node]*writeProgram
	readers map[*plan.Node]*readProgram
	dynamic mem.TypeCache[*writeProgram] // by the type that an any holds
}

func newEngine(p *core.Profile) core.Engine {
	e := &engine{
		Tables: tablesOf(p), profile: p, maxDepth: p.Config.MaxDepth, writeDepth: p.Config.WriteDepth(),
		compat:  p.Config.Compat != config.Compat{},
		writers: map[*plan.Node]*writeProgram{}, readers: map[*plan.Node]*readProgram{},
	}
	e.detached = &taggedtoken.Writer{Tables: e.Tables, Output: token.Output{Config: &p.Config}}
	e.sorts = p.Encoding.SortsMaps() || p.Config.Compat.Has(config.NaturalOrder)
	for b := range e.leads {
		e.leads[b] = leadOf(e.Leads[b])
	}
	return e
}

func (e *engine) has(flags config.Flags) bool { return e.profile.Config.Has(flags) }

// Encoder implements core.Engine.
func (e *engine) Encoder(n *plan.Node) *core.Encoder {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.anyNode == nil {
		e.prepareAny()
	}
	if e.writeOpOf(n) == opReference {
		return nil
	}
	c := e.writeProgramOf(n)
	program := &core.Encoder{
		Code: c,
		Run: func(tw token.Writer, v core.Ref) (err error) {
			w := tw.(*taggedtoken.Writer)
			depth := w.Depth
			w.Buf, err = c.write(w, w.Buf, v, depth)
			w.Depth = depth
			return err
		},
	}
	if e.Symbol == nil {
		program.Append = func(dst []byte, v core.Ref) ([]byte, error) { return c.write(e.detached, dst, v, 0) }
	}
	return program
}

// Decoder implements core.Engine.
func (e *engine) Decoder(n *plan.Node) *core.Decoder {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.readOpOf(n) == opReference {
		return nil
	}
	c := e.readProgramOf(n)
	return &core.Decoder{
		Code: c,
		Run: func(tr token.Reader, v core.Ref) (err error) {
			r := tr.(*taggedtoken.Reader)
			depth := r.Depth
			r.Pos, err = c.run(r, v, single, r.Pos, depth)
			r.Depth = depth
			return err
		},
	}
}

// single is the count that runs a program on one value that is no element.
const single = -1
