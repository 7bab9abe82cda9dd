// Package gocodec holds the tests that set package codec against the real
// github.com/ugorji/go/codec.
package gocodec
