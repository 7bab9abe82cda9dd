//go:build go1.27 && goexperiment.jsonv2 && godwit.safe

package jsonv2

import "encoding/json/v2"

// This build has no engine, so the standard package serves every call.
var (
	Marshal       = json.Marshal
	MarshalWrite  = json.MarshalWrite
	Unmarshal     = json.Unmarshal
	UnmarshalRead = json.UnmarshalRead
)
