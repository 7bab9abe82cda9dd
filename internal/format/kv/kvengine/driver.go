// Package kvengine defines the kv format for package core, and writes structs
// from flat programs.
package kvengine

import (
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/kv/kvtoken"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// NewFormat returns the kv format. Every line repeats its path, so a cycle that ran
// to the usual depth before it was looked for would fill the memory.
func NewFormat() core.Format {
	return core.NewFormat(&core.Driver{
		Traits: plan.Traits{
			Name: "kv", TagKeys: []string{"godwit", "map", "codec", "json"},
			Text: true, WatchedDepth: 32, IndexesAreKeys: true, Keys: walk.TextKeys{}, Quote: kvtoken.Quote,
		},
		NewWriter: func(*core.Profile) token.Writer { return new(kvtoken.Writer) },
		NewReader: func(*core.Profile) token.Reader { return new(kvtoken.Reader) },
		Framed:    true,
		NewEngine: newEngine,
		Reference: kvtoken.Reference{},
	})
}
