package main

import (
	"bytes"
	"fmt"

	"github.com/godwit-codec/godwit/bench/workload"
)

// An entrant is a library made ready for one workload, its results checked.
type entrant struct {
	ops  map[direction]operation // each call takes the next of the workload's values
	data map[direction][][]byte  // the outputs, and the inputs
}

// size returns the mean length of what is written or read.
func (e entrant) size(d direction) int { return len(bytes.Join(e.data[d], nil)) / len(e.data[d]) }

// enter binds lib to a workload and checks that the values come back from the
// library's own outputs, and from inputs unless that is nil.
func enter(lib library, s *subject, inputs [][]byte) (entrant, error) {
	if lib.variant != nil {
		s = lib.variant(s)
	}
	b, err := lib.bind(s)
	if err != nil {
		return entrant{}, err
	}
	outputs := make([][]byte, len(s.values))
	for range 2 { // what is timed is a reused encoder and buffer, so that is what is checked
		for i := range outputs {
			output, err := b.encode(i)
			if err != nil {
				return entrant{}, fmt.Errorf("encode: %w", err)
			}
			outputs[i] = bytes.Clone(output)
		}
	}
	if err := b.check(outputs, s, lib.loses); err != nil {
		return entrant{}, fmt.Errorf("round trip: %w", err)
	}
	if inputs == nil {
		inputs = outputs
	} else if err := b.check(inputs, s, lib.loses); err != nil {
		return entrant{}, fmt.Errorf("decode: %w", err)
	}
	turn := &rotation{count: len(inputs)}
	return entrant{
		ops: map[direction]operation{
			encoding: func() error { _, err := b.encode(turn.next()); return err },
			decoding: func() error { _, err := b.decode(inputs[turn.next()]); return err },
		},
		data: map[direction][][]byte{encoding: outputs, decoding: inputs},
	}, nil
}

func (b binding) check(inputs [][]byte, s *subject, loses workload.Loss) error {
	for i, input := range inputs {
		got, err := b.decode(input)
		if err != nil {
			return err
		}
		if err := workload.Compare(got, s.values[i], loses); err != nil {
			return err
		}
	}
	return nil
}

// A rotation counts round and round. It is padded so that two goroutines'
// rotations share no cache line.
type rotation struct {
	at, count int
	_         [112]byte
}

func (r *rotation) next() int {
	at := r.at + 1
	if at == r.count {
		at = 0
	}
	r.at = at
	return at
}
