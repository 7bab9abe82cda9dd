package main

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"time"
)

// liveHeap returns 64 MB that the caller keeps alive. Without it the collector
// runs every few megabytes, as it does in no real server, and that cost swamps
// the decoders'.
func liveHeap() []byte {
	const size = 64 << 20
	live := make([]byte, size)
	// The heap will swing between one and two times that size. Touching the
	// upper half now keeps its page faults out of the first timings.
	spare := make([]byte, size+size/4)
	for i := 0; i < len(spare); i += 4096 {
		spare[i] = 1
	}
	runtime.GC()
	return live
}

// An operation is the work that is timed.
type operation func() error

// A cost is what one operation takes.
type cost struct {
	nanos, bytes, allocs float64
}

// measure times the operations in turn, round after round, and returns the
// median cost of each.
func (s *settings) measure(ops ...operation) ([]cost, error) {
	samples, err := s.sampleRounds(ops)
	if err != nil {
		return nil, err
	}
	costs := make([]cost, len(ops))
	for i, rounds := range samples {
		costs[i] = cost{
			nanos:  median(collect(rounds, func(c cost) float64 { return c.nanos })),
			bytes:  median(collect(rounds, func(c cost) float64 { return c.bytes })),
			allocs: median(collect(rounds, func(c cost) float64 { return c.allocs })),
		}
	}
	return costs, nil
}

// sampleRounds returns the cost of each operation in each round.
func (s *settings) sampleRounds(ops []operation) ([][]cost, error) {
	counts := make([]int, len(ops))
	for i, op := range ops {
		var err error
		counts[i], err = calibrate(op, s.round)
		if err != nil {
			return nil, err
		}
	}
	samples := make([][]cost, len(ops))
	for round := range s.rounds {
		for turn := range ops {
			i := (round + turn) % len(ops) // each gets to go first
			c, err := sample(ops[i], counts[i])
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], c)
		}
	}
	return samples, nil
}

// calibrate warms op up and returns how many calls fill a turn.
func calibrate(op operation, turn time.Duration) (int, error) {
	for n := 1; ; n *= 4 {
		elapsed, err := repeat(op, n)
		if err != nil {
			return 0, err
		}
		if elapsed > turn/8 {
			return max(1, int(float64(n)*float64(turn)/float64(elapsed))), nil
		}
	}
}

func sample(op operation, n int) (cost, error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	elapsed, err := repeat(op, n)
	runtime.ReadMemStats(&after)
	return cost{
		nanos:  float64(elapsed) / float64(n),
		bytes:  float64(after.TotalAlloc-before.TotalAlloc) / float64(n),
		allocs: float64(after.Mallocs-before.Mallocs) / float64(n),
	}, err
}

func repeat(op operation, n int) (time.Duration, error) {
	start := time.Now()
	for range n {
		if err := op(); err != nil {
			return 0, err
		}
	}
	return time.Since(start), nil
}

// median returns the middle value, the upper one of an even number.
func median[N cmp.Ordered](values []N) N {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

func geometricMean(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += math.Log(v)
	}
	return math.Exp(sum / float64(len(values)))
}

// collect returns f of each element.
func collect[E, R any](elements []E, f func(E) R) []R {
	results := make([]R, len(elements))
	for i, e := range elements {
		results[i] = f(e)
	}
	return results
}

// collectOrFail is like collect, and stops at the first error.
func collectOrFail[E, R any](elements []E, f func(E) (R, error)) ([]R, error) {
	results := make([]R, len(elements))
	for i, e := range elements {
		var err error
		results[i], err = f(e)
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}
