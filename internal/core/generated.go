package core

import "github.com/godwit-codec/godwit/internal/plan"

// generatedEncoder returns the generated program for n, or nil if there is none.
func (*Profile) generatedEncoder(*plan.Node) *Encoder { return nil }

// generatedDecoder returns the generated program for n, or nil if there is none.
func (*Profile) generatedDecoder(*plan.Node) *Decoder { return nil }
