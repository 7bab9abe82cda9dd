package main

import (
	"errors"
	"fmt"
	"slices"
	"sync"
)

func init() {
	register(table{
		name: "goroutines", title: "Throughput of two goroutines on one Codec, as a multiple of one's (fastest rounds)",
		measure: func(s *settings) (report, error) {
			libraries := collect(formats, format.shared)
			if !s.oursOnly {
				apart := msgpPeer // it shares nothing, so it shows what the machine allows
				apart.bind = func(s *subject) (binding, error) { return s.msgp(ownLines()), nil }
				libraries = append(libraries, apart)
			}
			// The shortest call shows contention best; the other is a typical document.
			workloads := []source{named(messages, "small"), named(documents, "twitter_status")}
			return s.tabulate(workloads, collect(libraries, library.String), func(w *subject) (cells, error) {
				return s.twoGoroutines(libraries, w)
			})
		},
	})
}

// shared returns f's engine under f's name. All of its bindings for a subject use
// one Codec.
func (f format) shared() library {
	codecs := map[*subject]codec{}
	return library{name: f.name, loses: f.loses, bind: func(s *subject) (binding, error) {
		c, ok := codecs[s]
		if !ok {
			var err error
			c, err = s.godwit(f.format)
			if err != nil {
				return binding{}, err
			}
			codecs[s] = c
		}
		return c.bind(ownLines()), nil
	}}
}

// ownLines returns a buffer so large that two goroutines' buffers share no cache
// line that is written to.
func ownLines() buffer { return make(buffer, 0, 1024) }

// twoGoroutines compares fastest rounds rather than medians. On a shared host
// the second core is often not there for the asking, and that only ever adds time.
func (s *settings) twoGoroutines(libraries []library, w *subject) (cells, error) {
	ops := map[direction][]operation{} // for each library, one goroutine and then two
	for _, lib := range libraries {
		first, err1 := enter(lib, w, nil)
		second, err2 := enter(lib, w, nil)
		if err := errors.Join(err1, err2); err != nil {
			return nil, fmt.Errorf("%s: %w", lib, err)
		}
		for _, d := range s.chosenDirections() {
			n, err := calibrate(first.ops[d], s.round)
			if err != nil {
				return nil, err
			}
			ops[d] = append(ops[d], together(n, first.ops[d]), together(n, first.ops[d], second.ops[d]))
		}
	}
	row := cells{}
	for d := range ops {
		samples, err := s.sampleRounds(ops[d])
		if err != nil {
			return nil, err
		}
		fastest := collect(samples, func(rounds []cost) float64 {
			return slices.Min(collect(rounds, func(c cost) float64 { return c.nanos }))
		})
		for pair := range slices.Chunk(fastest, 2) {
			row[d] = append(row[d], times(2*pair[0]/pair[1]))
		}
	}
	return row, nil
}

// together returns an operation that runs each of ops n times, on a goroutine
// of its own.
func together(n int, ops ...operation) operation {
	return func() error {
		var group sync.WaitGroup
		errs := make([]error, len(ops))
		for i, op := range ops {
			group.Go(func() { _, errs[i] = repeat(op, n) })
		}
		group.Wait()
		return errors.Join(errs...)
	}
}
