package compacttoken

import (
	"io"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
)

// This file applies the limits to a Reader that has Calls. Such input is like
// a stream whose length is never known: nothing can be claimed of it, and the
// memory limit grows with what has arrived.

// ask takes one primitive from r.Calls.
func ask[T any](r *Reader, read func(BinaryReader) (T, error)) (zero T, _ error) {
	x, err := read(r.Calls)
	switch {
	case err == io.EOF:
		r.ended = true
		return zero, fault.Truncated(fault.NoOffset)
	case err != nil:
		return zero, fault.From(err, fault.NoOffset)
	}
	return x, r.count(1)
}

// count notes that Calls gave what would take at least n bytes.
func (r *Reader) count(n int) error {
	if limit := r.Config.MaxValueSize; n > limit-r.taken {
		return fault.New(fault.ErrLimit, fault.NoOffset, "the value's size exceeds %d bytes (see godwit.MaxValueSize)", limit)
	}
	if r.taken += n; r.Config.MaxMemory == 0 && r.Budget >= 0 {
		r.Budget += config.MemoryPerByte * int64(n)
	}
	return nil
}

// askBytes takes n bytes from Calls, and makes room only as they arrive.
func (r *Reader) askBytes(n int) ([]byte, error) {
	data := make([]byte, 0, min(n, trustedBytes))
	for range n {
		c, err := r.Uint8()
		if err != nil {
			return nil, err
		}
		data = append(data, c)
	}
	return data, nil
}

// trustedBytes is the most that is allocated for a length from Calls before
// any of its items arrive.
const trustedBytes = 1 << 10

// Reserve claims input and charges memory for n items of at least size bytes,
// and returns how many it has paid for. That is all of them, unless they come
// from a BinaryReader, which cannot show that it has them.
func (r *Reader) Reserve(n, size int, cost uintptr, at int) (paid int, err error) {
	if r.Calls == nil {
		err = r.Claim(n, size, at)
	} else if size > 0 {
		n = min(n, max(1, int(trustedBytes/cost)))
	}
	if err == nil {
		err = r.Charge(n, cost, at)
	}
	return n, err
}

// Ask runs read, which consumes one value from r, on what from gives. It
// returns a bare io.EOF if from has ended before the value's first primitive.
func (r *Reader) Ask(from BinaryReader, read func() error) error {
	r.Open(nil)
	r.Calls, r.taken, r.ended = from, 0, false
	err := read()
	r.Close()
	if r.Calls = nil; err != nil && r.taken == 0 && r.ended {
		return io.EOF
	}
	return err
}
