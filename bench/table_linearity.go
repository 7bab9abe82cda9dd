package main

import (
	"errors"
	"fmt"
	"slices"
)

func init() {
	register(table{
		name: "linearity", title: "Time (and memory) for each byte at ten times the size, as a multiple of that at one",
		measure: func(s *settings) (report, error) {
			few := *s // a large operation fills several turns by itself
			few.rounds = min(s.rounds, 5)
			// Ten times the largest document would take longer than all the others.
			workloads := slices.DeleteFunc(slices.Clone(smallAndDocuments), func(w source) bool { return w.name == "synthea_fhir" })
			return few.tabulate(workloads, collect(formats, format.String), few.tenTimes)
		},
	})
}

func (s *settings) tenTimes(w *subject) (cells, error) {
	row, large := cells{}, w.scaled(10)
	for _, f := range formats {
		one, err1 := enter(f.engine(), w, nil)
		ten, err2 := enter(f.engine(), large, nil)
		if err := errors.Join(err1, err2); err != nil {
			return nil, fmt.Errorf("%s: %w", f, err)
		}
		for _, d := range s.chosenDirections() {
			costs, err := s.measure(one.ops[d], ten.ops[d])
			if err != nil {
				return nil, err
			}
			growth := float64(ten.size(d)) / float64(one.size(d))
			cell := times(costs[1].nanos / costs[0].nanos / growth)
			if costs[0].allocs >= 1 {
				cell += " (" + times(costs[1].bytes/costs[0].bytes/growth) + ")"
			}
			row[d] = append(row[d], cell)
		}
	}
	return row, nil
}
