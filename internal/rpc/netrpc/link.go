// Package netrpc frames the messages of net/rpc over any encoder and decoder.
// Packages rpc and codec are thin layers over it.
package netrpc

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"net/rpc"
	"strings"
	"sync"
	"sync/atomic"
)

// An Encoder has written all of a value when Encode returns.
type Encoder interface {
	Encode(v any) error
}

// A Decoder reads one value at a time. It passes over a value that does not
// suit its target, and after malformed input it fails for good.
type Decoder interface {
	Decode(v any) error
	Skip() error
}

// A Coding makes the encoders and the decoder of a connection.
type Coding[D Decoder] struct {
	NewEncoder func(io.Writer) Encoder
	NewDecoder func(io.Reader) D
	// Separator is written after each outermost value.
	Separator string
}

// A Codec serves one end of a connection, as its client or as its server.
// Close may be called at any time. Writes must not overlap each other, nor
// reads, which net/rpc sees to.
type Codec interface {
	rpc.ClientCodec
	rpc.ServerCodec
}

// idleCapacity is the largest buffer that is kept between messages.
const idleCapacity = 1 << 20

// A link sends each message whole or not at all.
type link[D Decoder] struct {
	Coding[D]
	conn    io.ReadWriteCloser
	decoder D
	encoder Encoder // writes to message
	message bytes.Buffer
	readErr error

	closed    atomic.Bool
	closeConn func() error
}

func newLink[D Decoder](conn io.ReadWriteCloser, c Coding[D]) *link[D] {
	l := &link[D]{Coding: c, conn: conn, closeConn: func() error { return nil }}
	if conn == nil {
		l.closed.Store(true)
	} else {
		l.closeConn = sync.OnceValue(conn.Close)
	}
	l.encoder, l.decoder = c.NewEncoder(&l.message), c.NewDecoder(l)
	return l
}

// Close closes the connection, once.
func (l *link[D]) Close() error {
	l.closed.Store(true)
	return l.closeConn()
}

var errInterrupted = errors.New("rpc: an earlier read of the connection did not return")

// Read feeds the decoder, and repeats its first error. A server goes on after
// a body fails, and must not take the rest of that body for a header.
func (l *link[D]) Read(b []byte) (n int, err error) {
	if l.readErr == nil && l.closed.Load() {
		l.readErr = net.ErrClosed
	}
	if l.readErr == nil {
		l.readErr = errInterrupted // which stays if the connection panics
		n, l.readErr = l.conn.Read(b)
	}
	return n, l.readErr
}

// readBody decodes the next value into body, or passes over it if body is nil.
func (l *link[D]) readBody(body any) (err error) {
	if body == nil {
		err = l.decoder.Skip()
	} else {
		err = l.decoder.Decode(body)
	}
	if err == io.EOF {
		return io.ErrUnexpectedEOF
	}
	return err
}

// encode makes values the next message.
func (l *link[D]) encode(values ...any) error {
	whole := false
	defer func() { // a hook may panic
		if !whole {
			// The other end will never see the Binc symbols that this message
			// defined. A new encoder defines each one again before using it.
			l.encoder = l.NewEncoder(&l.message)
			l.discard()
		}
	}()
	for _, v := range values {
		if err := l.encoder.Encode(v); err != nil {
			return err
		}
		l.message.WriteString(l.Separator)
	}
	whole = true
	return nil
}

// discard empties the message, and lets go of its buffer if that is large. It does
// not wait for smaller messages, since a connection may stay idle for ever.
func (l *link[D]) discard() {
	l.message.Reset()
	if l.message.Cap() > idleCapacity {
		l.message = bytes.Buffer{}
	}
}

// send writes the message. A failure closes the connection, since the other
// end may hold part of the message and would wait for the rest.
func (l *link[D]) send() error {
	defer l.discard()
	if l.closed.Load() {
		return net.ErrClosed
	}
	sent := false
	defer func() { // the connection's own methods may panic
		if !sent {
			_ = l.Close() // the failure says more
		}
	}()
	_, err := l.message.WriteTo(l.conn)
	if f, ok := l.conn.(interface{ Flush() error }); ok && err == nil {
		err = f.Flush()
	}
	sent = err == nil
	return err
}

// request sends values. If they cannot be encoded, the connection is unharmed.
func (l *link[D]) request(values ...any) error {
	if err := l.encode(values...); err != nil {
		return err
	}
	return l.send()
}

// respond sends the values that frame makes of a response. If they cannot be
// encoded it sends an error in their place, since net/rpc would tell no one
// and leave the client waiting.
func (l *link[D]) respond(r *rpc.Response, body any, frame func(*rpc.Response, any) []any) error {
	cause := l.encode(frame(r, body)...)
	if cause != nil {
		failure := *r
		failure.Error = strings.ToValidUTF8(fmt.Sprintf("rpc: cannot encode the reply: %v", cause), "\uFFFD")
		if l.encode(frame(&failure, struct{}{})...) != nil {
			_ = l.Close() // the only way left to tell the client
			return cause
		}
	}
	if err := l.send(); err != nil {
		return err
	}
	return cause
}
