// Package interop tests that Godwit and other implementations of its formats
// read each other's output.
//
// The tests against Python run when $GODWIT_PYTHON names an interpreter that has
// the packages in testdata/requirements.txt.
package interop
