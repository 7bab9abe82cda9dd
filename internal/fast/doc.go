// Package fast is the kernel under every fast path. It claims input, charges
// memory, counts depth, makes strings, slices, pointers' targets and maps, sorts
// keys and keeps scratch space, for the engines and for generated code alike.
//
// It knows no format and no plan, and makes no error. A function that cannot go
// on reports false and has changed nothing, so its caller can hand the value to
// the reference, which finds the same limit and words it.
//
// A mem.Pointer that goes with a [mem.Type] or a [Map] is the address of a value
// of that type. The godwit.safe build keeps only what the reference needs.
package fast
