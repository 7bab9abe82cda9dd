//go:build goexperiment.jsonv2 && !go1.27

package jsontoken

import "encoding/json/jsontext"

// These are named once for each release: go vet allows them under Go 1.27 only in a file
// that requires it, and Go 1.26 has them as an experiment.
type (
	textEncoder = jsontext.Encoder
	textDecoder = jsontext.Decoder
)
