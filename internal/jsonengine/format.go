// Package jsonengine is JSON as a format: its token [Writer] and [Reader], its
// hooks, and the engine that runs plans over them.
//
// The Writer and the Reader define the bytes and the errors. The engine is a
// shortcut for well-formed input that suits its target, and hands everything
// else back to them or to package walk, at the same place in the input.
package jsonengine

import (
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// Driver defines the format.
var Driver = core.Driver{
	Traits: plan.Traits{
		Name:    "json",
		TagKeys: []string{"godwit", "json"},
		Text:    true,
		Keys:    walk.TextKeys{},
		JSON:    true,
		Own:     ownRule,
		Quote:   quoteHook,
	},
	NewWriter: func(p *core.Profile) token.Writer { return NewWriter(&p.Config) },
	NewReader: func(*core.Profile) token.Reader { return new(Reader) },
	Framed:    true,
	NewEngine: newEngine,
}
