package main

import (
	"errors"
	"fmt"
	"sync"
)

func init() {
	register(table{
		name: "goroutines", title: "Throughput of two goroutines on one Codec, as a multiple of one's",
		measure: func(s *settings) (report, error) {
			// The shortest call shows contention best; the other is a typical document.
			workloads := []source{named(sixWorkloads, "small"), named(sixWorkloads, "twitter_status")}
			columns := collect(formats, format.shared)
			if !s.oursOnly {
				columns = append(columns, msgpPeer) // it shares nothing, so it shows what the machine allows
			}
			return s.tabulate(workloads, columns, s.twoGoroutines)
		},
	})
	register(table{
		name: "linearity", title: "Time (and memory) for each byte at ten times the size, as a multiple of that at one",
		measure: func(s *settings) (report, error) {
			columns := collect(formats, func(f format) library {
				lib := f.engine()
				lib.name = f.name
				return lib
			})
			return s.tabulate(sixWorkloads, columns, s.tenTimes)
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
			if c, err = s.godwit(f.format); err != nil {
				return binding{}, err
			}
			codecs[s] = c
		}
		return c.bind(), nil
	}}
}

// tabulate returns a grid for each direction, with workloads down the side and
// libraries along the top. The function cells returns one for each direction.
func (s *settings) tabulate(workloads []source, columns []library, cells func(library, *subject, []direction) ([]string, error)) (report, error) {
	workloads, directions := s.choose(workloads), s.chosenDirections()
	if len(workloads) == 0 {
		return report{}, nil
	}
	grids := collect(directions, func(d direction) grid {
		return grid{append([]string{string(d)}, collect(columns, library.String)...)}
	})
	for row, w := range workloads {
		subject, err := w.load()
		if err != nil {
			return report{}, err
		}
		for i := range grids {
			grids[i].add(w.name)
		}
		for column, lib := range columns {
			results, err := cells(lib, subject, directions)
			if err != nil {
				return report{}, fmt.Errorf("%s: %s: %w", w, lib, err)
			}
			for i, cell := range results {
				grids[i][1+row][1+column] = cell
			}
		}
	}
	return report{summary: grids}, nil
}

func (s *settings) twoGoroutines(lib library, subject *subject, directions []direction) (cells []string, err error) {
	first, err := enter(lib, subject, nil)
	if err != nil {
		return nil, err
	}
	second, err := enter(lib, subject, nil)
	if err != nil {
		return nil, err
	}
	for _, d := range directions {
		n, err := calibrate(first.ops[d], s.round)
		if err != nil {
			return nil, err
		}
		costs, err := s.measure(together(n, first.ops[d]), together(n, first.ops[d], second.ops[d]))
		if err != nil {
			return nil, err
		}
		cells = append(cells, times(2*costs[0].nanos/costs[1].nanos))
	}
	return cells, nil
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

func (s *settings) tenTimes(lib library, subject *subject, directions []direction) (cells []string, err error) {
	one, err := enter(lib, subject, nil)
	if err != nil {
		return nil, err
	}
	ten, err := enter(lib, subject.scaled(10), nil)
	if err != nil {
		return nil, err
	}
	few := *s // a large operation fills several turns by itself
	few.rounds = min(s.rounds, 5)
	for _, d := range directions {
		costs, err := few.measure(one.ops[d], ten.ops[d])
		if err != nil {
			return nil, err
		}
		growth := float64(len(ten.data[d])) / float64(len(one.data[d]))
		cell := times(costs[1].nanos / costs[0].nanos / growth)
		if costs[0].allocs >= 1 {
			cell += " (" + times(costs[1].bytes/costs[0].bytes/growth) + ")"
		}
		cells = append(cells, cell)
	}
	return cells, nil
}
