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
	r.taken += n
	if r.Config.MaxMemory == 0 && r.Budget >= 0 {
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

// trustedBytes is the most that is allocated for a length of bytes before they arrive.
const trustedBytes = 1 << 10

// Ask runs read, which consumes one value from r, on what from gives. It
// returns a bare io.EOF if from has ended before the value's first primitive.
func (r *Reader) Ask(from BinaryReader, read func() error) error {
	r.Open(nil)
	r.Calls, r.Piecemeal, r.taken, r.ended = from, true, 0, false
	err := read()
	r.Close()
	r.Calls, r.Piecemeal = nil, false
	if err != nil && r.taken == 0 && r.ended {
		return io.EOF
	}
	return err
}
