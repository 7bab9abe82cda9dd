// Package jsonengine defines JSON for package core, and runs its plans.
//
// The engine is a shortcut for well-formed input that suits its target. It hands
// everything else to package jsontoken or package walk, at the same place.
package jsonengine

import (
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// NewDriver returns the driver of the JSON whose leaves spec describes under each
// set of options.
func NewDriver(spec func(*config.Config) jsontoken.Spec) *core.Driver {
	return &core.Driver{
		Traits: plan.Traits{
			Name:    "json",
			TagKeys: []string{"godwit", "json"},
			Text:    true,
			Keys:    jsontoken.Keys{},
			Sorter:  walk.Sorting{},
			JSON:    true,
			Own:     jsontoken.OwnRule,
			Quote:   plan.QuoteBy(jsontoken.QuoteHook),

			OwnInterface:     jsontoken.InterfaceRule,
			FieldOptions:     jsontoken.FieldOptions,
			AppenderSuffices: jsontoken.OnV2,
			KeepsElement:     plan.HoldsTarget,
		},
		CountLines: token.CountLines,
		Tokens:     func(p *core.Profile) core.Tokens { return new(spec(&p.Config)) },
		Framed:     true,
		Padded:     true,
		NewEngine:  newEngine,
	}
}
