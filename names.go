package godwit

import (
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/plan"
)

// A NameStyle is a way to make a key of a field's Go name.
type NameStyle uint8

// The styles. Each comment shows the keys of the fields UserID and HTTPServer.
const (
	SnakeCase NameStyle = iota + 1 // user_id, http_server
	CamelCase                      // userId, httpServer
	KebabCase                      // user-id, http-server
)

// FieldNames gives each field that has no name in its tag a key in the given style.
//
// An underscore in the Go name ends a word. So does an upper-case letter after any other
// character, as in SHA256Sum, and the last of several before a lower-case letter, as in
// HTTPServer, unless that is a lone s or a v before a digit, as in UserIDs and IPv6.
//
// A struct in which two different names become one key fails with [ErrUnsupported].
func FieldNames(style NameStyle) Option {
	if style < SnakeCase || style > KebabCase {
		return invalid("FieldNames(%d) is no style", style)
	}
	naming := [...]plan.Naming{SnakeCase: {Separator: "_"}, CamelCase: {}, KebabCase: {Separator: "-"}}[style]
	return Option(config.Func(func(c *config.Config) { c.Naming = naming }))
}
