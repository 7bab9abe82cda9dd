package msgpackrpc

import (
	"fmt"
	"runtime/debug"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/rpc/rpcspec"
	"github.com/godwit-codec/godwit/msgpack"
)

// answer runs the handler of a request, and replies whatever becomes of it.
func (p *Peer) answer(request message) {
	var reply []byte
	defer func() {
		if reply == nil {
			reply = failureFrame(request.id, p.crashed(request.method, recover()))
		}
		select {
		case p.outbox <- outgoing{data: reply, isReply: true}:
		case <-p.life.Done():
		}
	}()
	result, err := p.handlers[request.method].call(p, request.body)
	reply = p.replyOf(request.id, result, err)
}

func (p *Peer) replyOf(id uint32, result any, failure error) []byte {
	if e, ok := failure.(*Error); ok && e.Value != nil {
		result = e.Value
	} else if failure != nil {
		return failureFrame(id, failure.Error())
	}
	encoded, err := godwit.Marshal(msgpack.Format, result, p.coding...)
	switch {
	case err != nil:
		return failureFrame(id, "cannot encode the reply: "+err.Error())
	case failure == nil:
		return frame(encoded, rpcspec.Response, id, nil)
	case isNil(encoded): // which would mean success
		return failureFrame(id, failure.Error())
	}
	return failureFrame(id, godwit.Raw(encoded))
}

// deliver runs the handlers of notifications in turn. It outlives the
// connection by those that had arrived.
func (p *Peer) deliver() {
	var m message
	defer func() {
		if m.body != nil {
			p.crashed(m.method, recover())
			p.running.Go(p.deliver) // runtime.Goexit cannot be recovered from
		}
	}()
	for !p.notifications.drained() {
		<-p.notifications.ready
		var ok bool
		m, ok = p.notifications.take()
		if !ok {
			continue
		}
		if _, err := p.handlers[m.method].call(p, m.body); err != nil {
			p.report(fmt.Errorf("msgpackrpc: notification %q: %w", m.method, err))
		}
		m = message{}
	}
}

// crashed reports a handler that did not return, and gives the text for its
// caller, which has no stack. cause is what recover returned.
func (p *Peer) crashed(method string, cause any) string {
	text := fmt.Sprintf("the handler of %q panicked: %v", method, cause)
	if cause == nil {
		text = fmt.Sprintf("the handler of %q ended its goroutine", method)
	}
	p.report(fmt.Errorf("msgpackrpc: %s\n%s", text, debug.Stack()))
	return text
}
