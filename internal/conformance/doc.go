// Package conformance holds the tests that run over every format and back end, and
// those that hold the source to its rules. It has no code of its own.
package conformance
