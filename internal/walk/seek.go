package walk

import (
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/token/route"
)

// An Entered is a container that [Seek] has begun.
type Entered struct {
	Kind   token.Kind // KindInvalid if none has been begun
	Length int        // as it states
	Count  int        // of the items so far, with the one that was found
}

// Seek enters the next value, and consumes it up to the first item that step selects.
// Tags around the value stand for their content.
func Seek(r token.Reader, p *plan.Planner, step *route.Step) (c Entered, _ error) {
	kind, err := peekContent(r)
	if err != nil {
		return c, err
	}
	at, isMap := r.Offset(), kind == token.KindMap
	if !isMap && (kind != token.KindArray || !step.IsIndex()) {
		return c, route.Missing(step, kind, at, p.Traits.JSON)
	}
	c.Kind = kind
	c.Length, err = Begin(r, isMap)
	if err == nil {
		err = r.In().Enter(at)
	}
	for found := false; err == nil && !found; c.Count++ {
		var more bool
		more, err = Next(r, isMap, c.Length, c.Count)
		switch {
		case err != nil:
		case !more:
			err = route.Missing(step, kind, at, p.Traits.JSON)
		case isMap:
			found, err = seekEntry(r, p, step)
		case int64(c.Count) == step.Integer:
			found = true
		default:
			err = AtIndex(r.Skip(), c.Count)
		}
	}
	return c, err
}

// Finish consumes the items of c after the one that was found, which has been consumed.
func (c Entered) Finish(r token.Reader, p *plan.Planner) error {
	var nothing route.Step
	for i := c.Count; ; i++ {
		more, err := Next(r, c.Kind == token.KindMap, c.Length, i)
		switch {
		case !more:
			return err
		case c.Kind == token.KindMap:
			_, err = seekEntry(r, p, &nothing)
		default:
			err = AtIndex(r.Skip(), i)
		}
		if err != nil {
			return err
		}
	}
}

// Missing returns the error for a step that is known to select nothing in the next value.
func Missing(r token.Reader, p *plan.Planner, step *route.Step) error {
	kind, err := peekContent(r)
	if err != nil {
		return err
	}
	return route.Missing(step, kind, r.Offset(), p.Traits.JSON)
}

// seekEntry consumes a key, and its value too unless step selects that.
func seekEntry(r token.Reader, p *plan.Planner, step *route.Step) (found bool, err error) {
	k := key{kind: token.KindString}
	if !p.Traits.Text {
		k.kind, err = peekKey(r)
	}
	switch {
	case err != nil:
	case k.kind == token.KindString:
		k.name, err = r.Key()
		found = step.SelectsText(k.name, p.Traits.Text)
	case k.kind == token.KindBytes:
		k.kind = token.KindString
		k.name, err = r.Bytes()
		found = step.SelectsText(k.name, false)
	case k.kind == token.KindInt:
		k.number, err = r.Int(64)
		found = step.SelectsInt(k.number)
	default:
		found, err = selectsOddKey(r, k.kind, step)
	}
	if found || err != nil {
		return found, err
	}
	return false, skipValue(r, &k)
}

// peekContent is passTags for a path, on which a tag is no level.
func peekContent(r token.Reader) (token.Kind, error) {
	depth := r.In().Depth
	kind, err := passTags(r)
	r.In().Depth = depth
	return kind, err
}

// peekKey is peekContent for a key. One whose tag cannot be dropped stays a tag.
func peekKey(r token.Reader) (token.Kind, error) {
	start := r.Mark()
	kind, err := peekContent(r)
	if err != nil && kind == token.KindTag {
		r.Rewind(start)
		return kind, nil
	}
	return kind, err
}

// selectsOddKey consumes a key of the given kind, which no field has.
func selectsOddKey(r token.Reader, kind token.Kind, step *route.Step) (bool, error) {
	switch kind {
	case token.KindUint:
		x, err := r.Uint(64)
		return step.SelectsUint(x), err
	case token.KindFloat:
		f, err := r.Float(64)
		return step.SelectsFloat(f), err
	case token.KindBool:
		b, err := r.Bool()
		return step.SelectsBool(b), err
	case token.KindNil:
		return step.SelectsNil(), r.Nil()
	}
	return false, r.Skip()
}

// Check is [Skip] with the path in any error.
func Check(r token.Reader, p *plan.Planner) error {
	start, nesting := r.Mark(), r.In().Nesting
	err := Skip(r, p)
	if err == nil || len(fault.Steps(fault.From(err, 0))) > 0 {
		return err
	}
	r.Rewind(start)
	r.In().Nesting = nesting
	if again := skipByItems(r, p); again != nil && fault.From(again, 0).Offset == fault.From(err, 0).Offset {
		return again
	}
	return err
}

// skipByItems is r.Skip with the path in an error. It is slow, and may refuse more.
func skipByItems(r token.Reader, p *plan.Planner) error {
	switch kind, err := peekContent(r); {
	case err != nil:
		return err
	case kind == token.KindArray:
		_, err := ReadArray(r, nil, func(i int) error { return AtIndex(skipByItems(r, p), i) })
		return err
	case kind == token.KindMap:
		_, err := ReadMap(r, nil, func(int) error {
			k, err := readKey(r, p)
			if err != nil {
				return err
			}
			step := k.step() // while the view lasts
			if err := skipByItems(r, p); err != nil {
				return fault.At(err, step)
			}
			return nil
		})
		return err
	}
	return r.Skip()
}
