package fast

import "sync"

// A Pool is a sync.Pool of one type of pointer. Each type adds about 2 kB to a program,
// so what every format links uses sync.Pool itself.
type Pool[T any] struct{ pool sync.Pool }

// Get returns a value that was put back, or else a zero one.
func (p *Pool[T]) Get() *T {
	if x, ok := p.pool.Get().(*T); ok {
		return x
	}
	return new(T)
}

// Put keeps x for reuse.
func (p *Pool[T]) Put(x *T) { p.pool.Put(x) }

// A Usage decides when a buffer that is reused has become too large for its work.
// One large value must not hold its memory for ever, and a mix of large and small
// ones must not allocate for each large one.
type Usage struct {
	idle int // how many uses in a row have left the buffer mostly empty
}

// Keeps notes that used bytes of a buffer's capacity were needed, and reports
// whether the buffer is still worth keeping.
func (u *Usage) Keeps(used, capacity int) bool {
	const small, maxIdle = 128 << 10, 16
	if capacity <= small || used >= capacity/4 {
		u.idle = 0
		return true
	}
	u.idle++
	return u.idle <= maxIdle
}

// A Buffer is bytes that are reused.
type Buffer struct {
	data  []byte
	usage Usage
}

// Empty returns the buffer with no length.
func (b *Buffer) Empty() []byte { return b.data[:0] }

// Keep takes data, which came from Empty and of which used bytes were needed, as the buffer.
func (b *Buffer) Keep(data []byte, used int) {
	if !b.usage.Keeps(used, cap(data)) {
		data = nil
	}
	b.data = data
}
