package msgpackrpc

import (
	"context"
	"sync"
	"time"

	"github.com/godwit-codec/godwit"
)

const (
	// A backlog is full at maxBacklog bytes, counting itemCost more for each item.
	maxBacklog = 16 << 20
	itemCost   = 128
	// maxStall is how long a full backlog may stand still. Its consumer may be
	// waiting for a reply that the reader cannot get to.
	maxStall = 30 * time.Second
)

// A backlog is a queue from the reader to one other goroutine, bounded in bytes.
type backlog[T any] struct {
	name  string
	ready chan struct{} // signals that take may have an item
	room  chan struct{} // signals that put may have room

	mu     sync.Mutex
	items  []sized[T]
	size   int
	closed bool
}

type sized[T any] struct {
	item T
	size int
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

// put adds an item, and then waits while the backlog is full.
func (b *backlog[T]) put(ctx context.Context, item T, size int) error {
	b.mu.Lock()
	if !b.closed {
		b.items = append(b.items, sized[T]{item, size + itemCost})
		b.size += size + itemCost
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
	ok = len(b.items) > 0
	if ok {
		item, b.size = b.items[0].item, b.size-b.items[0].size
		b.items[0] = sized[T]{}
		b.items = b.items[1:]
		signal(b.room)
	}
	if len(b.items) > 0 || b.closed {
		signal(b.ready)
	}
	return item, ok
}

// drained reports whether no item is left or will come.
func (b *backlog[T]) drained() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.closed && len(b.items) == 0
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
	b.items, b.size = nil, 0
}
