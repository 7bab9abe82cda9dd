package main

import (
	"fmt"
	"slices"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/bench/workload"
	"github.com/godwit-codec/godwit/bench/workload/message"
)

func init() {
	// msgp works on the twins, whose code clears what the input omits.
	reusedMsgp := library{name: "msgp", loses: workload.LosesNil, variant: twinOf, bind: func(s *subject) (binding, error) {
		return s.msgpInto(), nil
	}}
	plainMsgp := reusedMsgp
	plainMsgp.variant = nil // a document is the same each time, so leaves nothing stale

	f := named(formats, "msgpack")
	r := race{
		name: "recycle", title: "MessagePack with Recycle against msgp into a reused value",
		ours: f.recycling("engine", false), baselines: []library{f.recycling("generated", true)}, only: decoding,
	}
	r.peers = []library{reusedMsgp}
	r.on("messages", messages, goal{decode: 1.8}).register()
	r.peers = []library{plainMsgp}
	r.on("documents", documents, goal{}).register()

	register(table{
		name: "recycle-allocations", title: "Allocations of a warm decode with Recycle, and with ZeroCopy too",
		measure: measureRecycledAllocations,
	})
}

// recycling returns f with one target for all decodes.
func (f format) recycling(name string, generated bool, opts ...godwit.Option) library {
	lib := library{name: name, loses: f.loses, bind: func(s *subject) (binding, error) {
		c, err := s.godwit(f.format, append(opts, godwit.Recycle())...)
		if err != nil {
			return binding{}, err
		}
		return binding{encode: c.bind(nil).encode, decode: c.intoOne}, nil
	}}
	if generated {
		lib.variant = twinOf
	}
	return lib
}

func measureRecycledAllocations(s *settings) (report, error) {
	// The log record is left out, since what an interface holds must be allocated.
	workloads := slices.DeleteFunc(s.choose(messages), func(w source) bool { return w.name == "log_record" })
	if len(workloads) == 0 || !s.directions.match(string(decoding)) {
		return report{}, nil
	}
	g := grid{slices.Concat([]string{"back end"}, collect(workloads, source.String), []string{"target"})}
	for _, r := range eachBackEnd(func(f format, generated bool) race {
		return race{ours: f.recycling("", generated), peers: []library{f.recycling("", generated, godwit.ZeroCopy())}}
	}) {
		if r.name == "kv" || !s.rows.match(r.name) {
			continue
		}
		row, met := []string{r.name}, true
		for _, w := range workloads {
			entrants, err := r.enterAll(w)
			if err != nil {
				return report{}, fmt.Errorf("%s: %s: %w", r.name, w, err)
			}
			allocs, err := collectOrFail(entrants, func(e entrant) (float64, error) { return warmAllocations(e.ops[decoding]) })
			if err != nil {
				return report{}, err
			}
			row = append(row, fmt.Sprintf("%.1f / %.1f", allocs[0], allocs[1]))
			met = met && allocs[0] < 1.05 && allocs[1] < 0.05
		}
		g.add(append(row, "1 / 0"+verdict(met))...)
	}
	return report{summary: []grid{g}}, nil
}

// warmAllocations returns the mean over whole rotations, after as many to warm up.
func warmAllocations(op operation) (float64, error) {
	const calls = 10 * message.Variety
	if _, err := repeat(op, calls); err != nil {
		return 0, err
	}
	c, err := sample(op, calls)
	return c.allocs, err
}
