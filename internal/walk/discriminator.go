package walk

import (
	"strconv"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A discriminator may come after the fields, as it does in canonical order. The search
// for it then passes over the unions inside, which would do the same in their turn.
// So a search that finds itself repeating a long way of another's goes over its map
// once more, and notes the variants of all the maps in there. No byte is then passed
// over more than a few times for each discriminator's name, bar those of short searches.

// longSearch is the least distance, in bytes, to a discriminator that is worth noting.
const longSearch = 256

// findVariant returns the variant of the map that is next, and consumes nothing.
func findVariant(r token.Reader, n *plan.Node) (*plan.Variant, error) {
	in, at, start := r.In(), r.Offset(), r.Mark()
	labels := &in.Scratch.Labels
	if name, ok := labels.Found(fast.LabelPlace{At: at, Key: n.Union.Discriminator}); ok {
		if variant := n.Union.Named(name); variant != nil {
			return variant, nil
		}
	}
	variant, err := searchVariant(r, n)
	if err != nil {
		return nil, err
	}
	end, repeats := in.Pos, start.Pos < labels.Searched
	labels.Searched = max(labels.Searched, end)
	r.Rewind(start)
	if !repeats || end-start.Pos < longSearch {
		return variant, nil
	}
	nesting := in.Nesting
	err = noteVariants(r, n)
	in.Nesting = nesting
	r.Rewind(start)
	if err != nil {
		// Whether the trouble matters is for decoding to say. But the notes are not
		// complete, so only the budget bounds the searches that follow.
		return variant, in.Charge(end-start.Pos, 1, at)
	}
	return variant, nil
}

// searchVariant reads a map as far as its discriminator. Its errors are hard,
// bar the one for a value that is no map.
func searchVariant(r token.Reader, n *plan.Node) (*plan.Variant, error) {
	in, at, name := r.In(), r.Offset(), n.Union.Discriminator
	length, err := r.BeginMap()
	if err != nil {
		return nil, err
	}
	if err := in.Enter(at); err != nil {
		return nil, err
	}
	for i := 0; ; i++ {
		if more, err := r.NextEntry(length, i); err != nil {
			return nil, err
		} else if !more {
			return nil, fault.At(fault.New(fault.ErrMissingField, at, "the discriminator is missing"), fault.Name(name))
		}
		k, err := readKey(r, n.Planner)
		if err != nil {
			return nil, err
		}
		if k.is(name) {
			break
		}
		if err := skipValue(r, &k); err != nil {
			return nil, err
		}
	}
	in.Leave()
	label, err := readLabel(r)
	if err == nil {
		if variant := label.variant(n); variant != nil {
			return variant, nil
		}
		err = UnknownVariant(label.step().Name, label.at)
	}
	return nil, fault.At(fault.Harden(err), fault.Name(name))
}

// noteVariants consumes a value. For each map in it in which the search for n's
// discriminator would be long, it notes what that would find.
func noteVariants(r token.Reader, n *plan.Node) error {
	kind, err := r.Peek()
	if err != nil {
		return err
	}
	switch at, met := r.Offset(), false; kind {
	case token.KindTag:
		err = readTagged(r, func(uint64) error { return noteVariants(r, n) })
	case token.KindArray:
		_, err = ReadArray(r, nil, func(int) error { return noteVariants(r, n) })
	case token.KindMap:
		_, err = ReadMap(r, nil, func(int) error {
			k, err := readKey(r, n.Planner)
			switch {
			case err != nil:
				return err
			case met || !k.is(n.Union.Discriminator):
				return noteVariants(r, n)
			}
			met = true
			return noteVariant(r, n, at)
		})
	default:
		err = r.Skip()
	}
	return err
}

// noteVariant consumes the value of the discriminator in the map at offset at.
func noteVariant(r token.Reader, n *plan.Node, at int) error {
	kind, err := peekUntagged(r)
	if err != nil {
		return err
	}
	if kind != token.KindString && kind != token.KindBytes && kind != token.KindInt {
		return noteVariants(r, n)
	}
	in := r.In()
	label, err := readLabel(r)
	if err != nil || in.Pos-at < longSearch {
		return err
	}
	if err := in.Charge(1, uintptr(fast.LabelCost+len(label.name)), at); err != nil {
		return err
	}
	var name string
	switch variant := label.variant(n); {
	case variant != nil:
		name = variant.Name
	case label.kind == token.KindInt: // of another union with the same discriminator
		name = strconv.FormatInt(label.number, 10)
	default:
		name = string(label.name)
	}
	labels := &in.Scratch.Labels
	labels.Keep(fast.LabelPlace{At: at, Key: n.Union.Discriminator}, name)
	return nil
}
