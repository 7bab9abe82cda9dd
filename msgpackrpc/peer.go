// Package msgpackrpc is a two-way MessagePack-RPC peer, of the kind that Neovim
// talks to. Either end of a connection may call or notify the other at any time.
//
// [NewPeer] starts one end, [Handle] gives it methods, and [Peer.Call] and
// [Peer.Notify] reach those of the other end.
package msgpackrpc

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/rpc/rpcspec"
	"github.com/godwit-codec/godwit/msgpack"
)

// ErrClosed matches the error of a call or a notification that failed because
// the connection has ended. That error also wraps the reason, if there is one
// besides [Peer.Close].
var ErrClosed = errors.New("msgpackrpc: the connection is closed")

// A Peer is one end of a connection. It is safe for concurrent use.
//
// It runs three goroutines: one reads, one writes, and one delivers
// notifications. The reader runs no handler and writes nothing, so replies
// keep arriving while handlers call back.
type Peer struct {
	settings
	conn io.ReadWriteCloser

	life      context.Context // ends with the connection; its cause matches ErrClosed
	end       context.CancelCauseFunc
	closeConn func() error
	running   sync.WaitGroup

	outbox        chan outgoing
	refusals      *backlog[[]byte]
	notifications *backlog[message]
	handling      chan struct{} // holds a token for each request being handled

	mu      sync.Mutex
	lastID  uint32
	waiting map[uint32]chan<- message
}

// NewPeer starts a peer that owns conn. Closing conn should interrupt its Read
// and Write, as it does for network connections and pipes. If an option is
// invalid, the peer ends at once and every call says why.
func NewPeer(conn io.ReadWriteCloser, options ...Option) *Peer {
	p := &Peer{
		settings:      settingsOf(options),
		conn:          conn,
		closeConn:     func() error { return nil },
		outbox:        make(chan outgoing),
		refusals:      newBacklog[[]byte]("error replies"),
		notifications: newBacklog[message]("notifications"),
		waiting:       map[uint32]chan<- message{},
	}
	p.life, p.end = context.WithCancelCause(context.Background())
	if conn == nil {
		p.refuse("the connection is nil")
	} else {
		p.closeConn = sync.OnceValue(conn.Close)
	}
	if p.invalid != nil {
		_ = p.fail(p.invalid) // calls and Wait report it
		return p
	}
	p.handling = make(chan struct{}, p.maxHandlers)
	p.running.Go(p.read)
	p.running.Go(p.write)
	p.running.Go(p.deliver)
	return p
}

// Call calls a method of the other end and decodes its reply into what result
// points to. A nil result discards the reply.
//
// It returns an [*Error] if the method failed, ctx's error if ctx ended first,
// and one that matches [ErrClosed] if the connection did. An argument that
// cannot be encoded, or a reply that does not suit result, gives a
// [*godwit.Error] and leaves the connection as it was. Neither args nor result
// is touched after Call returns. The protocol cannot cancel a request, so the
// other end may still run one that ctx gave up on.
func (p *Peer) Call(ctx context.Context, method string, result any, args ...any) error {
	replies := make(chan message, 1)
	id := p.await(replies)
	defer p.claim(id)
	if err := p.post(ctx, nil, args, rpcspec.Request, id, method); err != nil {
		return err
	}
	var reply message
	select {
	case reply = <-replies:
	case <-ctx.Done():
		return p.abandoned(ctx)
	case <-p.life.Done():
		if len(replies) == 0 {
			return context.Cause(p.life)
		}
		reply = <-replies // it came just before the end
	}
	switch {
	case !isNil(reply.failure):
		return p.remoteError(reply.failure)
	case result == nil:
		return nil
	}
	return godwit.Unmarshal(msgpack.Format, reply.body, result, p.coding...)
}

// writeGrace is how long a write has to report once the connection has ended.
const writeGrace = time.Second

// Notify sends a notification, which gets no reply, and returns once it has
// been written. Its errors are those of [Peer.Call].
func (p *Peer) Notify(ctx context.Context, method string, args ...any) error {
	written := make(chan error, 1)
	if err := p.post(ctx, func(err error) { written <- err }, args, rpcspec.Notification, method); err != nil {
		return err
	}
	select {
	case err := <-written:
		return err
	case <-ctx.Done():
		if p.life.Err() == nil {
			return ctx.Err()
		}
	case <-p.life.Done():
	}
	// The other end may have hung up because of this very notification.
	select {
	case err := <-written:
		return err
	case <-time.After(writeGrace):
		return context.Cause(p.life)
	}
}

// Close closes the connection, fails the calls that are waiting, drops the
// notifications that are, and cancels the context of handlers. It waits for
// nothing else, so a handler may call it.
func (p *Peer) Close() error {
	p.end(ErrClosed)
	p.notifications.clear()
	return p.closeConn()
}

// Wait returns when the connection has ended, all handlers have returned and no
// goroutine is left. Its result is nil if either end closed the connection
// between messages, and otherwise says what broke it. A handler must not call it.
func (p *Peer) Wait() error {
	p.running.Wait()
	if err := context.Cause(p.life); err != ErrClosed && !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// fail ends the connection for a reason, unless it has ended, and returns the
// error that calls get from now on.
func (p *Peer) fail(reason error) error {
	p.end(fmt.Errorf("%w: %w", ErrClosed, reason))
	_ = p.closeConn() // Close reports it
	return context.Cause(p.life)
}

// abandoned returns the error of a call whose context has ended. A handler's
// context ends with the connection, which is then the better explanation.
func (p *Peer) abandoned(ctx context.Context) error {
	if err := context.Cause(p.life); err != nil {
		return err
	}
	return ctx.Err()
}

// await returns an unused id, whose reply will go to replies.
func (p *Peer) await(replies chan<- message) uint32 {
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.lastID++; p.waiting[p.lastID] != nil; {
		p.lastID++
	}
	p.waiting[p.lastID] = replies
	return p.lastID
}

// claim frees an id, and returns where its reply was to go, or nil.
func (p *Peer) claim(id uint32) chan<- message {
	p.mu.Lock()
	defer p.mu.Unlock()
	replies := p.waiting[id]
	delete(p.waiting, id)
	return replies
}

// newError returns an error of this package's own, for errors.Is to match with cause.
func newError(cause error, format string, args ...any) error {
	return fault.Finish(fault.New(cause, fault.NoOffset, format, args...), "msgpackrpc")
}
