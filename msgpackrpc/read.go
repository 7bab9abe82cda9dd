package msgpackrpc

import (
	"errors"
	"fmt"
	"slices"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/rpc/rpcspec"
	"github.com/godwit-codec/godwit/msgpack"
)

// read is the only goroutine that reads from the connection.
func (p *Peer) read() {
	defer p.notifications.close()
	// Depth is judged when a part is decoded, where it fails only its own call.
	// A part that lay in a slab would keep all of that while it waits.
	d := godwit.NewDecoder(msgpack.Format, p.conn,
		godwit.MaxValueSize(p.maxMessageSize), godwit.MaxDepth(config.DepthCeiling), godwit.NoSlabs())
	for p.life.Err() == nil {
		m, err := readMessage(d)
		if errors.Is(err, godwit.ErrLimit) {
			err = fmt.Errorf("a message is too deep, or larger than msgpackrpc.MaxMessageSize: %w", err)
		}
		if err == nil {
			err = p.route(m)
		}
		if err != nil {
			_ = p.fail(err) // calls and Wait report it
		}
	}
}

// route passes m on to whoever deals with it.
func (p *Peer) route(m message) error {
	switch known := p.handlers[m.method] != nil; {
	case m.kind == rpcspec.Response:
		// No one waits if the call was cancelled.
		if replies := p.claim(m.id); replies != nil {
			replies <- m
		}
	case m.kind == rpcspec.Notification:
		if known {
			m.body = slices.Clone(m.body) // whose capacity says what the allocator gave
			return p.notifications.put(p.life, m, cap(m.body)+2*len(m.method))
		}
	case !known:
		return p.turnAway(m, fmt.Sprintf("unknown method %q", fault.Clip(m.method)))
	default:
		select {
		case p.handling <- struct{}{}:
			p.running.Go(func() { p.answer(m) })
		default:
			return p.turnAway(m, fmt.Sprintf("busy with %d requests (see msgpackrpc.MaxHandlers)", p.maxHandlers))
		}
	}
	return nil
}

func (p *Peer) turnAway(request message, why string) error {
	data := failureFrame(request.id, why)
	return p.refusals.put(p.life, data, cap(data))
}
