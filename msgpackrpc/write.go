package msgpackrpc

import (
	"context"
	"io"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/msgpack"
)

// outgoing is an encoded message on its way to the writer.
type outgoing struct {
	data    []byte
	isReply bool        // its request holds a token of Peer.handling
	written func(error) // may be nil
}

// post encodes a request or a notification and hands it to the writer. The
// writer finishes what it starts, so giving up never leaves half a message.
func (p *Peer) post(ctx context.Context, written func(error), args []any, head ...any) error {
	if ctx.Err() != nil || p.life.Err() != nil {
		return p.abandoned(ctx)
	}
	if args == nil {
		args = []any{}
	}
	parameters, err := godwit.Marshal(msgpack.Format, args, p.coding...)
	if err != nil {
		return err
	}
	select {
	case p.outbox <- outgoing{data: frame(parameters, head...), written: written}:
		return nil
	case <-ctx.Done():
	case <-p.life.Done():
	}
	return p.abandoned(ctx)
}

// write is the only goroutine that writes to the connection.
func (p *Peer) write() {
	for p.life.Err() == nil {
		select {
		case <-p.life.Done():
		case <-p.refusals.ready:
			if data, ok := p.refusals.take(); ok {
				_ = p.send(data) // a failure ends the connection
			}
		case m := <-p.outbox:
			if m.isReply {
				// Before the write, since the next request may follow the reply at once.
				<-p.handling
			}
			err := p.send(m.data)
			if m.written != nil {
				m.written(err)
			}
		}
	}
}

// send writes one message. A failure ends the connection, since the other end
// may hold part of the message and would wait for the rest.
func (p *Peer) send(data []byte) error {
	n, err := p.conn.Write(data)
	if err == nil && n < len(data) {
		err = io.ErrShortWrite
	}
	if err != nil {
		return p.fail(err)
	}
	return nil
}
