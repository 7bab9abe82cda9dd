//go:build godwit.safe

package gocodec

// These take the place of the Reader's methods, which put the value in a slab.

func (*taggedReader) BoxString(s string) any        { return s }
func (*taggedReader) BoxFloat(f float64, _ int) any { return f }
func (*taggedReader) BoxInt(x int64, _ int) any     { return x }

func (*jsonReader) BoxString(s string) any        { return s }
func (*jsonReader) BoxFloat(f float64, _ int) any { return f }
func (*jsonReader) BoxInt(x int64, _ int) any     { return x }
