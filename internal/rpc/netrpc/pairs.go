package netrpc

import (
	"io"
	"net/rpc"
)

// Pairs returns the codec whose messages are two values: net/rpc's own header
// struct, then the body. This is the framing of go-codec's GoRpc.
func Pairs[D Decoder](conn io.ReadWriteCloser, c Coding[D]) Codec {
	return pairs[D]{newLink(conn, c)}
}

type pairs[D Decoder] struct{ *link[D] }

func (p pairs[D]) WriteRequest(r *rpc.Request, body any) error { return p.request(r, body) }

func (p pairs[D]) WriteResponse(r *rpc.Response, body any) error {
	return p.respond(r, body, func(r *rpc.Response, body any) []any { return []any{r, body} })
}

func (p pairs[D]) ReadRequestHeader(r *rpc.Request) error   { return p.decoder.Decode(r) }
func (p pairs[D]) ReadResponseHeader(r *rpc.Response) error { return p.decoder.Decode(r) }
func (p pairs[D]) ReadRequestBody(body any) error           { return p.readBody(body) }
func (p pairs[D]) ReadResponseBody(body any) error          { return p.readBody(body) }
