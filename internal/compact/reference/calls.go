package reference

import (
	"io"
	"reflect"

	"github.com/godwit-codec/godwit/internal/compact/wire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// Serialize hands the primitives of the addressable value v to a BinaryWriter.
// depth counts the containers around v; an outermost value gets its
// fingerprint, if that is asked for.
func Serialize(to wire.BinaryWriter, n *plan.Node, v reflect.Value, depth int, outermost bool) error {
	p := sharedOf(n).calling()
	w := &wire.Writer{Calls: to}
	w.Config, w.Diverted, w.Nesting = &p.Config, true, token.Nesting{Depth: depth, Stamped: !outermost}
	return p.Encoding.Node(n.Type).Encode(w, v)
}

// Deserialize fills the addressable value v from a BinaryReader. It returns a
// bare io.EOF if that has ended before the value's first primitive.
func Deserialize(from wire.BinaryReader, n *plan.Node, v reflect.Value) error {
	p := sharedOf(n).calling()
	r := &wire.Reader{Calls: from}
	r.Config = &p.Config
	r.Slab.Mode = mem.NoSlabs
	r.Open(nil)
	err := p.Decoding.Node(n.Type).Decode(r, v)
	if err != nil && r.Taken == 0 && r.Ended {
		return io.EOF
	}
	return err
}
