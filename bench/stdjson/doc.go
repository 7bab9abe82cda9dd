// Package stdjson compares package dropin/json with the toolchain's encoding/json.
package stdjson
