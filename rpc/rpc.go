// Package rpc carries net/rpc over JSON, CBOR, MessagePack, Binc or Simple.
//
// A message is two values: net/rpc's header struct, then the argument or the
// reply. go-codec's GoRpc does the same, so either end may use that instead.
// Options apply to both values, and limits to each.
//
// An argument that cannot be encoded or decoded, or a reply that cannot be
// encoded, fails its own call and no other. A failed write closes the
// connection, so that no caller is left waiting.
package rpc

import (
	"io"
	"net/rpc"
	"slices"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/rpc/netrpc"
)

// NewClient returns a client that talks over conn, and closes it when it is
// closed itself. It fails as [NewClientCodec] does.
func NewClient(f godwit.Format, conn io.ReadWriteCloser, opts ...godwit.Option) (*rpc.Client, error) {
	c, err := newCodec(f, conn, opts)
	if err != nil {
		return nil, err
	}
	return rpc.NewClientWithCodec(c), nil
}

// NewClientCodec returns a codec for [rpc.NewClientWithCodec]. It fails if an
// option is invalid or f is compact or kv, and then leaves conn open.
func NewClientCodec(f godwit.Format, conn io.ReadWriteCloser, opts ...godwit.Option) (rpc.ClientCodec, error) {
	return newCodec(f, conn, opts)
}

// NewServerCodec returns a codec for [rpc.Server.ServeCodec]. It fails as
// [NewClientCodec] does.
func NewServerCodec(f godwit.Format, conn io.ReadWriteCloser, opts ...godwit.Option) (rpc.ServerCodec, error) {
	return newCodec(f, conn, opts)
}

func newCodec(f godwit.Format, conn io.ReadWriteCloser, opts []godwit.Option) (netrpc.Codec, error) {
	if _, err := godwit.For[rpc.Response](f, opts...); err != nil {
		return nil, err
	}
	p := core.Format(f).Plain()
	switch traits := &p.Driver.Traits; {
	case traits.Positional || traits.IndexesAreKeys:
		return nil, p.Finish(fault.Unsupported("RPC needs a self-describing format"))
	case conn == nil:
		return nil, p.Finish(fault.Usage("the connection is nil"))
	}
	opts = slices.Clone(opts) // they are read again after a failed message
	return netrpc.Pairs(conn, netrpc.Coding[*godwit.Decoder]{
		NewEncoder: func(w io.Writer) netrpc.Encoder { return godwit.NewEncoder(f, w, opts...) },
		NewDecoder: func(r io.Reader) *godwit.Decoder { return godwit.NewDecoder(f, r, opts...) },
	}), nil
}
