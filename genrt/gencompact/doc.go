// Package gencompact is what generated code calls for the compact format. Like
// package genrt, it is not for code written by hand.
package gencompact
