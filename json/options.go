package json

import (
	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
)

// Indented lays the output out as [MarshalIndent] does.
func Indented(prefix, indent string) godwit.Option {
	return option(func(c *config.JSON) { c.Indented, c.Prefix, c.Indent = true, prefix, indent })
}

// NoHTMLEscape writes <, > and & as they are.
func NoHTMLEscape() godwit.Option { return option(func(c *config.JSON) { c.KeepHTML = true }) }

// UnsortedMaps writes the entries of a map in no fixed order, which is faster.
// godwit.Canonical overrides it.
func UnsortedMaps() godwit.Option { return godwit.Option(config.Set(config.UnsortedMaps)) }

// UseNumber makes a number in an any a [Number] rather than a float64.
func UseNumber() godwit.Option { return option(func(c *config.JSON) { c.UseNumber = true }) }

// LargeIntsAsStrings writes an integer as a string if its magnitude is 2^53 or
// more, where JavaScript would round it. Integer targets then accept integers
// in strings.
func LargeIntsAsStrings() godwit.Option {
	return option(func(c *config.JSON) { c.LargeIntsAsStrings = true })
}

// AllowComments reads JSON as configuration files have it: with // and /* */ comments
// wherever whitespace may stand, and with a comma after the last element or member.
// They count as spaces, which is also what a [RawMessage] or an [Unmarshaler] gets in
// their place. The input is not changed, and errors have their true lines and columns.
func AllowComments() godwit.Option { return godwit.Option(jsontoken.AllowComments()) }

func option(set func(*config.JSON)) godwit.Option {
	return godwit.Option(config.Func(func(c *config.Config) { set(&c.JSON) }))
}
