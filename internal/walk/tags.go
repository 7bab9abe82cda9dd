package walk

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// Tags is the config.Feature that reads tags. A format that has them gives it to its Readers.
type Tags struct{}

// A tagWalker is Tags as this package reaches it, once Peek has seen a tag.
type tagWalker interface {
	// holdsNil reports whether the tags hold nil. It consumes nothing.
	holdsNil(r token.Reader) bool
	// peekContent is passTags for a value that is no container, so enters no level.
	peekContent(r token.Reader) (token.Kind, error)
	// decodeContent reads the content of the tags, and decodeTag the outermost as a token.Tag.
	decodeContent(r token.Reader, n *plan.Node, v reflect.Value) error
	decodeTag(r token.Reader, n *plan.Node, v reflect.Value) error
	// readAny is [Any].
	readAny(r token.Reader, p *plan.Planner) (any, error)
}

//go:noinline
func tagsOf(r token.Reader) tagWalker { return r.In().TagWalker.(tagWalker) }

// IsFeature implements config.Feature.
func (Tags) IsFeature() {}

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

func (Tags) decodeContent(r token.Reader, n *plan.Node, v reflect.Value) error {
	in := r.In()
	depth := in.Depth
	_, err := passTags(r)
	if err == nil {
		err = decode(r, n, v)
	}
	in.Depth = depth
	return err
}

func (Tags) holdsNil(r token.Reader) bool {
	start, depth := r.Mark(), r.In().Depth
	kind, err := passTags(r)
	r.Rewind(start)
	r.In().Depth = depth
	return err == nil && kind == token.KindNil
}

func (Tags) peekContent(r token.Reader) (token.Kind, error) { return peekContent(r) }

// peekUntagged is Peek for a key or a label, which consumes the tags around it unless
// the Input is Exact.
func peekUntagged(r token.Reader) (token.Kind, error) {
	kind, err := r.Peek()
	if err != nil || kind != token.KindTag || r.In().Exact() {
		return kind, err
	}
	return tagsOf(r).peekContent(r)
}

func (Tags) decodeTag(r token.Reader, n *plan.Node, v reflect.Value) error {
	return readTagged(r, func(number uint64) error {
		tag := pointerTo(v).(*token.Tag)
		*tag = token.Tag{Number: number}
		return n.Elem.Decode(r, reflect.ValueOf(&tag.Content).Elem())
	})
}

// readAny reads the type that is registered for the tag, or else a token.Tag.
func (Tags) readAny(r token.Reader, p *plan.Planner) (any, error) {
	start, at := r.Mark(), r.Offset()
	number, err := r.(token.MarkReader).Tag()
	if err != nil {
		return nil, err
	}
	registered, fallback := p.TagType(number), reflect.TypeFor[token.Tag]()
	if registered == nil && p.Node(fallback).Kind == plan.Tag && p.Node(reflect.TypeFor[any]()).Kind == plan.Interface {
		return anyTagged(r, p, number, at)
	}
	r.Rewind(start)
	return anyOfType(r, p, registered, fallback)
}

// anyTagged reads the content of the tag at offset at. It takes far less stack than the
// node of token.Tag would.
func anyTagged(r token.Reader, p *plan.Planner, number uint64, at int) (any, error) {
	in := r.In()
	if err := in.Charge(1, 2*fast.AnySize, at); err != nil {
		return nil, err
	}
	if err := in.Enter(at); err != nil {
		return nil, fault.For(err, reflect.TypeFor[token.Tag]())
	}
	content, err := Any(r, p)
	in.Leave()
	return token.Tag{Number: number, Content: content}, err
}
