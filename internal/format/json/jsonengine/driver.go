// Package jsonengine defines JSON for package core, and runs its plans.
//
// The engine is a shortcut for well-formed input that suits its target. It hands
// everything else to package jsontoken or package walk, at the same place.
package jsonengine

import (
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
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
		Own:     jsontoken.OwnRule,
		Quote:   jsontoken.QuoteHook,
	},
	NewWriter: func(p *core.Profile) token.Writer { return jsontoken.NewWriter(&p.Config) },
	NewReader: func(*core.Profile) token.Reader { return new(jsontoken.Reader) },
	Framed:    true,
	NewEngine: newEngine,
}
