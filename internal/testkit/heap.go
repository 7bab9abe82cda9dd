package testkit

import "runtime"

// LiveHeap returns the bytes of the heap that are in use. It leaves out what pools hold,
// which would otherwise make a reading depend on the tests that ran before.
func LiveHeap() int64 {
	runtime.GC() // a pool lets go in two collections
	return HeapWithPools()
}

// HeapWithPools is like [LiveHeap], but counts what has been put in a pool since the last collection.
func HeapWithPools() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
