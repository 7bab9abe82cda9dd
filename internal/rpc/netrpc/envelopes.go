package netrpc

import (
	"cmp"
	"fmt"
	"io"
	"net/rpc"
	"sync/atomic"

	"github.com/godwit-codec/godwit/internal/rpc/rpcspec"
	"github.com/godwit-codec/godwit/internal/token"
)

// An ArrayDecoder can also step into an array, as a godwit.Decoder does.
type ArrayDecoder interface {
	Decoder
	BeginArray() (n int, err error)
	More() bool
	Peek() (token.Kind, error)
	EndArray() error
}

// Envelopes returns the codec whose messages are the arrays of MessagePack-RPC.
// This is the framing of go-codec's MsgpackSpecRpc. parameters gives the list
// that a client sends for a body. A server's argument is the first of that
// list, or stays zero if there is none. Notifications are passed over.
func Envelopes[D ArrayDecoder](conn io.ReadWriteCloser, c Coding[D], parameters func(body any) []any) Codec {
	return &envelopes[D]{link: newLink(conn, c), parameters: parameters}
}

type envelopes[D ArrayDecoder] struct {
	*link[D]
	parameters func(body any) []any
	lastSeq    atomic.Uint64 // of the requests written
}

func (e *envelopes[D]) WriteRequest(r *rpc.Request, body any) error {
	e.lastSeq.Store(r.Seq)
	return e.request([]any{rpcspec.Request, uint32(r.Seq), r.ServiceMethod, e.parameters(body)})
}

func (e *envelopes[D]) WriteResponse(r *rpc.Response, body any) error {
	return e.respond(r, body, func(r *rpc.Response, body any) []any {
		if r.Error != "" {
			return []any{[]any{rpcspec.Response, r.Seq, r.Error, nil}}
		}
		return []any{[]any{rpcspec.Response, r.Seq, nil, body}}
	})
}

func (e *envelopes[D]) ReadRequestHeader(r *rpc.Request) error {
	return e.open(rpcspec.Request, &r.Seq, &r.ServiceMethod)
}

func (e *envelopes[D]) ReadResponseHeader(r *rpc.Response) error {
	var id uint32
	var failure any
	if err := e.open(rpcspec.Response, &id, &failure); err != nil {
		return err
	}
	// The id is the low half of the latest sequence number that has it.
	last := e.lastSeq.Load()
	r.Seq, r.Error = last-uint64(uint32(last)-id), ""
	if failure == nil {
		return nil
	}
	r.Error = rpcspec.ErrorText(failure)
	if r.Error == "" { // which net/rpc would take for success
		return e.wordless(r, failure)
	}
	return nil
}

// wordless gives r an error for a failure that has no text. An empty string beside a
// result is no failure: go-codec lets a server say so in that way.
func (e *envelopes[D]) wordless(r *rpc.Response, failure any) error {
	switch failure.(type) {
	case string, []byte:
		result, err := e.decoder.Peek()
		if err == nil && result == token.KindNil {
			r.Error = "rpc: the error has no text"
		}
		return err
	}
	r.Error = fmt.Sprint("rpc: the error has no text: ", failure)
	return nil
}

func (e *envelopes[D]) ReadRequestBody(body any) error {
	_, err := e.decoder.BeginArray()
	if err == nil {
		if e.decoder.More() {
			err = e.readBody(body)
		}
		err = cmp.Or(err, e.leave())
	}
	return cmp.Or(err, e.leave())
}

func (e *envelopes[D]) ReadResponseBody(body any) error {
	return cmp.Or(e.readBody(body), e.leave())
}

// open reads the next message, which must be of the given type, up to its last element.
func (e *envelopes[D]) open(want int, id, third any) error {
	for {
		n, err := e.decoder.BeginArray()
		if err != nil {
			return err
		}
		var kind int
		if err := e.decoder.Decode(&kind); err != nil {
			return err
		}
		switch {
		case kind == want && n == 4:
			return cmp.Or(e.decoder.Decode(id), e.decoder.Decode(third))
		case kind != rpcspec.Notification || n != 3:
			return fmt.Errorf("rpc: found a message of type %d with %d elements, want type %d with 4", kind, n, want)
		}
		if err := e.leave(); err != nil {
			return err
		}
	}
}

// leave passes over the rest of the current array.
func (e *envelopes[D]) leave() error {
	for e.decoder.More() {
		if err := e.decoder.Skip(); err != nil {
			return err
		}
	}
	return e.decoder.EndArray()
}
