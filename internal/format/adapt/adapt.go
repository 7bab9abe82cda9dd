// Package adapt serializes the types that would lose their values if they were written
// as their kinds say: a struct whose fields are all hidden would be an empty map, and a
// json.Number a string. Its rules come after all others, so a type's own hook wins.
//
// Version 1 of the formats did write those forms, so each rule still reads them.
package adapt

import (
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// Rules returns the rules for a format with the given traits. JSON keeps to
// encoding/json, and a positional format writes hidden fields, so neither has any.
func Rules(t *plan.Traits) []plan.Rule {
	if t.JSON || t.Positional {
		return nil
	}
	return []plan.Rule{namedTime, jsonNumber, msgpMethods, jsonMethods}
}

// skipEmpty consumes the next value if it is an empty map or array, as which a struct
// with no fields is written, and reports whether it was. An Input that is Exact has none.
func skipEmpty(r token.Reader) (bool, error) {
	kind, err := r.Peek()
	if err != nil || r.In().Exact() || kind != token.KindMap && kind != token.KindArray {
		return false, err
	}
	start, isMap := r.Mark(), kind == token.KindMap
	length, err := walk.Begin(r, isMap)
	if err != nil {
		return false, err
	}
	more, err := walk.Next(r, isMap, length, 0)
	if more {
		r.Rewind(start)
	}
	return !more, err
}

// unwrapTags makes the hook of n read a value under a tag as its content, as a struct
// or a string does.
func unwrapTags(b *plan.Builder, n *plan.Node) {
	b.Amend(func() { n.UnwrapsTags = b.Rules.Accept.TagAsContent })
}
