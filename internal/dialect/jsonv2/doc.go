// Package jsonv2 is the dialect of encoding/json/v2. It is empty before Go 1.27.
//
// The standard package is this dialect's reference. The engine takes only what it
// gets right, and words no error: the standard package is given the rest, and finds
// every failure again. A user's method is still called only once for each value. A
// writer shows the standard package the output so far and then the one value in
// question (handover.go), and a reader puts the target back and replays the calls
// that it has made (replay.go).
package jsonv2

// OnHandOver, if set, is called whenever the standard package is given a call or a
// part of one. It is for tests.
var OnHandOver func()
