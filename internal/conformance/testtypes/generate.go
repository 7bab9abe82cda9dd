package testtypes

//go:generate go run ../../../cmd/godwit gen
