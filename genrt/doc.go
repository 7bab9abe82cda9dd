// Package genrt is what code from "godwit gen" calls. It and its sub-packages,
// one for each family of formats, are not for code written by hand: they rely
// on the order of calls that the generator prints, and are unsafe in any other.
//
// Code from an older generator keeps working with a newer library.
package genrt

// Generated code names the constant for its version, so a library that is too
// old for it fails to compile with a message that says what to do.
const (
	UpgradeGodwitOrRunGodwitGenAgainV1 = true
	UpgradeGodwitOrRunGodwitGenAgainV2 = true
)
