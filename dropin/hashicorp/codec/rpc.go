package codec

import (
	"io"
	"net/rpc"

	"github.com/godwit-codec/godwit/internal/dialect/gocodec"
	"github.com/godwit-codec/godwit/internal/rpc/netrpc"
)

// An Rpc makes codecs for package net/rpc. A body that cannot be encoded or
// decoded fails its own call and no other.
type Rpc interface {
	ServerCodec(conn io.ReadWriteCloser, h Handle) rpc.ServerCodec
	ClientCodec(conn io.ReadWriteCloser, h Handle) rpc.ClientCodec
}

// GoRpc sends each message as two values, in either format: net/rpc's header and the body.
var GoRpc goRpc

// MsgpackSpecRpc speaks MessagePack-RPC, and needs a [MsgpackHandle]. A
// server's argument is the first parameter.
var MsgpackSpecRpc msgpackSpecRpc

// MsgpackSpecRpcMultiArgs is sent by [MsgpackSpecRpc] as the list of parameters
// itself. Any other argument is sent as the only parameter.
type MsgpackSpecRpcMultiArgs []any

type goRpc struct{}

func (goRpc) ServerCodec(conn io.ReadWriteCloser, h Handle) rpc.ServerCodec {
	return netrpc.Pairs(conn, coding(h))
}

func (goRpc) ClientCodec(conn io.ReadWriteCloser, h Handle) rpc.ClientCodec {
	return netrpc.Pairs(conn, coding(h))
}

type msgpackSpecRpc struct{}

func (msgpackSpecRpc) ServerCodec(conn io.ReadWriteCloser, h Handle) rpc.ServerCodec {
	return netrpc.Envelopes(conn, coding(h), gocodec.Parameters[MsgpackSpecRpcMultiArgs])
}

func (msgpackSpecRpc) ClientCodec(conn io.ReadWriteCloser, h Handle) rpc.ClientCodec {
	return netrpc.Envelopes(conn, coding(h), gocodec.Parameters[MsgpackSpecRpcMultiArgs])
}

func coding(h Handle) netrpc.Coding[*gocodec.Messages] {
	c := netrpc.Coding[*gocodec.Messages]{
		NewEncoder: func(w io.Writer) netrpc.Encoder { return NewEncoder(w, h) },
		NewDecoder: func(r io.Reader) *gocodec.Messages {
			d := NewDecoder(r, h)
			return gocodec.NewMessages(d.state, h != nil && !h.basic().RPCNoBuffer, d.ready())
		},
	}
	if text, ok := h.(*JsonHandle); ok && !text.TermWhitespace {
		c.Separator = " " // so that a number ends
	}
	return c
}
