package msgpackrpc

import (
	"context"
	"sync"
	"time"

	"github.com/godwit-codec/godwit"
)

const (
	// A backlog is full at maxBacklog bytes, counting entryCost for each entry.
	maxBacklog = 16 << 20
	entryCost  = 160
	// maxStall is how long a full backlog may stand still. Its consumer may be
	// waiting for a reply that the reader cannot get to.
	maxStall = 30 * time.Second
)

// A backlog is a queue from the reader to one other goroutine, bounded in bytes.
type backlog[T any] struct {
	name  string
	ready chan struct{} // signals that take may have an item
	room  chan struct{} // signals that put may have room

	mu          sync.Mutex
	first, last *entry[T]
	size        int
	closed      bool
}

// An entry is allocated by itself, so that a backlog has no spare room to count.
type entry[T any] struct {
	item T
	size int
	next *entry[T]
}

func newBacklog[T any](name string) *backlog[T] {
	return &backlog[T]{name: name, ready: make(chan struct{}, 1), room: make(chan struct{}, 1)}
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// put adds an item that keeps size bytes from being freed, and then waits while
// the backlog is full.
func (b *backlog[T]) put(ctx context.Context, item T, size int) error {
	b.mu.Lock()
	if !b.closed {
		e := &entry[T]{item: item, size: size + entryCost}
		if b.last == nil {
			b.first = e
		} else {
			b.last.next = e
		}
		b.last, b.size = e, b.size+e.size
	}
	b.mu.Unlock()
	signal(b.ready)
	for b.full() {
		select {
		case <-b.room:
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(maxStall):
			return newError(godwit.ErrLimit, "over %d MiB of %s have stood still for %v", maxBacklog>>20, b.name, maxStall)
		}
	}
	return nil
}

func (b *backlog[T]) full() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.size > maxBacklog
}

// take removes the oldest item. The consumer calls it after each signal on
// ready, of which there is one for every item, and one more after close.
func (b *backlog[T]) take() (item T, ok bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if e := b.first; e != nil {
		item, ok = e.item, true
		b.first, b.size = e.next, b.size-e.size
		signal(b.room)
	}
	if b.first == nil {
		b.last = nil
	}
	if b.first != nil || b.closed {
		signal(b.ready)
	}
	return item, ok
}

// drained reports whether no item is left or will come.
func (b *backlog[T]) drained() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.closed && b.first == nil
}

// close keeps the items that there are, and takes no more.
func (b *backlog[T]) close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
	signal(b.ready)
}

// clear closes the backlog and drops its items.
func (b *backlog[T]) clear() {
	b.close()
	b.mu.Lock()
	defer b.mu.Unlock()
	b.first, b.last, b.size = nil, nil, 0
}
