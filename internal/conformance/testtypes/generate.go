package testtypes

// The code for the other formats is too long to commit. .ci/wide generates it.
//go:generate go run ../../../cmd/godwit gen -formats msgpack
