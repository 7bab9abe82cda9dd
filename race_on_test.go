//go:build race

package godwit_test

const raceDetector = true
