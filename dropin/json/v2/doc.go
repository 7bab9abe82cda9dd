// Package json stands in for encoding/json/v2. Change the import, and keep the standard
// jsontext, options and error types:
//
//	import "github.com/godwit-codec/godwit/dropin/json/v2"
//
// The defaults and the common options run on Godwit's engine. Everything else, every
// failure included, is handed to the standard package, so results and errors are that
// package's. docs/migrating-json-v2.md lists what is handed over.
//
// The package is empty before Go 1.27.
package json
