package walk

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// passTags consumes the tags around the next value, whose content stands for it, and
// returns the kind of that. Each tag enters a level, which the caller must leave.
func passTags(r token.Reader) (token.Kind, error) {
	for {
		kind, err := r.Peek()
		if err != nil || kind != token.KindTag {
			return kind, err
		}
		at := r.Offset()
		if err := r.(token.MarkReader).Untag(); err != nil {
			return kind, err
		}
		if err := r.In().Enter(at); err != nil {
			return kind, err
		}
	}
}

// decodeUntagged reads the content of the tags that Peek saw.
func decodeUntagged(r token.Reader, n *plan.Node, v reflect.Value) error {
	in := r.In()
	depth := in.Depth
	_, err := passTags(r)
	if err == nil {
		err = decode(r, n, v)
	}
	in.Depth = depth
	return err
}

// atTaggedNil reports whether the tags that Peek saw hold nil. It consumes nothing.
func atTaggedNil(r token.Reader) bool {
	start, depth := r.Mark(), r.In().Depth
	kind, err := passTags(r)
	r.Rewind(start)
	r.In().Depth = depth
	return err == nil && kind == token.KindNil
}

// peekUntagged is passTags for a key or a label, whose tags hold no container.
func peekUntagged(r token.Reader) (token.Kind, error) {
	in := r.In()
	if in.Exact() {
		return r.Peek()
	}
	depth := in.Depth
	kind, err := passTags(r)
	in.Depth = depth
	return kind, err
}
