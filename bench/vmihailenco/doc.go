// Package vmihailenco has the tests that set dropin/vmihailenco/msgpack beside the
// library that it stands in for.
package vmihailenco
