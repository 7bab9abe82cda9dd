// Package genkv is what generated code calls for the kv format. Like package
// genrt, it is not for code written by hand.
package genkv
