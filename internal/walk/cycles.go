package walk

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A visit is a pointer, a map or a slice that is being written.
type visit struct {
	node    *plan.Node
	address any
	length  int
}

// Watch calls write, which encodes v, unless v is already being written further
// out. The depth limit alone would end a cycle, but only after writing it
// thousands of times over.
func Watch(out *token.Output, n *plan.Node, v reflect.Value, write func() error) error {
	if n.Kind != plan.Pointer && n.Kind != plan.Map && n.Kind != plan.Slice {
		return write()
	}
	this := visit{node: n, address: v.UnsafePointer()}
	if n.Kind == plan.Slice {
		this.length = v.Len()
	}
	var key any = this
	if _, again := out.Visiting[key]; again {
		return fault.For(fault.New(fault.ErrLimit, fault.NoOffset,
			"the value has a cycle, so its nesting depth exceeds %d (see %s)", out.Config.MaxDepth, out.Config.DepthOption), n.Type)
	}
	if out.Visiting == nil {
		out.Visiting = map[any]bool{}
	}
	out.Visiting[key] = true
	defer delete(out.Visiting, key)
	return write()
}
