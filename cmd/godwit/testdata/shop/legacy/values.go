package legacy

import "github.com/godwit-codec/godwit/codec"

var handle codec.MsgpackHandle

type Request struct {
	ID   int    `codec:"id"`
	Note string `codec:"note,omitempty"`
}

type Skipped struct{ A int }
