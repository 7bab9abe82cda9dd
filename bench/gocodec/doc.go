// Package gocodec holds the tests that set package codec against the real
// github.com/ugorji/go/codec, and package dropin/hashicorp/codec against HashiCorp's fork of that.
package gocodec
