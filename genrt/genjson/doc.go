// Package genjson is what generated code calls for JSON. Like package genrt, it
// is not for code written by hand.
package genjson
