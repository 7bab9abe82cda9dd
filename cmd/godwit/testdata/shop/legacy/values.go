package legacy

import "github.com/godwit-codec/godwit/codec"

var handle codec.MsgpackHandle

type Request struct {
	ID   int    `codec:"id"`
	Note string `codec:"note,omitempty"`
}

type Counts struct {
	Z  map[string]int
	Aa int
}

type Skipped struct{ A int }
