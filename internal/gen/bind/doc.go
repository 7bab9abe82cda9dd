// Package bind joins generated functions to the plans of a running program,
// and holds what the run times of all format families share.
//
// Throughout, a pointer that goes with a [Node] is the address of a value of
// that node's type. The compiler checks this for generated code, and
// fingerprints check the rest. The godwit.safe build has no generated code.
package bind
