// Package kvengine defines the kv format for package core, and writes structs
// from flat programs.
package kvengine

import (
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/kv/kvtoken"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// NewDriver returns the driver of the kv format. Every line repeats its path, so a
// cycle that ran to the usual depth before it was looked for would fill the memory.
func NewDriver() *core.Driver {
	return &core.Driver{
		Traits: plan.Traits{
			Name: "kv", TagKeys: []string{"godwit", "map", "codec", "json"},
			Text: true, WatchedDepth: 32, IndexesAreKeys: true, Keys: walk.TextKeys{}, Sorter: walk.Sorting{}, Quote: plan.QuoteBy(kvtoken.Quote),
		},
		CountLines: token.CountLines,
		Tokens:     func(*core.Profile) core.Tokens { return tokens{} },
		Framed:     true,
		NewEngine:  newEngine,
		Reference:  kvtoken.Reference{},
	}
}

type tokens struct{}

func (tokens) NewWriter(*config.Config) token.Writer { return new(kvtoken.Writer) }
func (tokens) NewReader() token.Reader               { return new(kvtoken.Reader) }
