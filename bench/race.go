package main

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
)

// A race is a table that sets one library against others on some workloads.
type race struct {
	name, title string
	workloads   []source
	ours        library
	peers       []library // the target is against the fastest of these on each workload
	baselines   []library // shown for scale

	goal  goal
	floor float64 // the least ratio that any one workload may have

	// input returns what every library decodes, given a value's published text.
	// If it is nil, each decodes its own output.
	input func(s *subject, text []byte) ([]byte, error)

	oracle *library  // if set, ours must write the same bytes
	only   direction // if set, the other direction is not timed

}

func (r race) register() {
	register(table{name: r.name, title: r.title, measure: r.measure})
}

// registerSets adds r once for the messages and once for the documents.
func (r race) registerSets(onMessages, onDocuments goal) {
	r.on("messages", messages, onMessages).register()
	r.on("documents", documents, onDocuments).register()
}

// on returns r for one set of workloads, where no cell should be a loss.
func (r race) on(set string, workloads []source, g goal) race {
	r.name, r.title = r.name+"-"+set, r.title+", on "+set
	r.workloads, r.goal, r.floor = workloads, g, 1
	return r
}

// A goal is the ratios aimed for, as geometric means. Zero means that there is none.
type goal struct{ encode, decode float64 }

func (g goal) in(d direction) float64 {
	if d == encoding {
		return g.encode
	}
	return g.decode
}

type direction string

const (
	encoding direction = "encode"
	decoding direction = "decode"
)

func (s *settings) chosenDirections() []direction {
	return slices.DeleteFunc([]direction{encoding, decoding}, func(d direction) bool { return !s.directions.match(string(d)) })
}

// A heat is one workload in one direction. It has a cost and a size for each
// library, ours first.
type heat struct {
	workload string
	costs    []cost
	sizes    []int
}

// ratio returns how many times faster ours is than library i.
func (h heat) ratio(i int) float64 { return h.costs[i].nanos / h.costs[0].nanos }

func (r race) measure(s *settings) (report, error) {
	if s.oursOnly {
		r.peers, r.baselines = nil, nil
	}
	directions := slices.DeleteFunc(s.chosenDirections(), func(d direction) bool { return r.only != "" && d != r.only })
	if len(directions) == 0 {
		return report{}, nil
	}
	heats := map[direction][]heat{}
	for _, w := range s.choose(r.workloads) {
		entrants, err := r.enterAll(w)
		if err != nil {
			return report{}, fmt.Errorf("%s: %w", w.name, err)
		}
		for _, d := range directions {
			costs, err := s.measure(collect(entrants, func(e entrant) operation { return e.ops[d] })...)
			if err != nil {
				return report{}, fmt.Errorf("%s: %s: %w", w.name, d, err)
			}
			sizes := collect(entrants, func(e entrant) int { return e.size(d) })
			heats[d] = append(heats[d], heat{w.name, costs, sizes})
		}
	}

	var rep report
	for _, d := range directions {
		if len(heats[d]) == 0 {
			continue
		}
		rep.summary = append(rep.summary, r.ratios(d, heats[d]))
		rep.detail = append(rep.detail, r.costs(d, heats[d]))
		if len(r.peers) > 0 {
			ratios := collect(heats[d], r.ratioToFastest)
			rep.bars = append(rep.bars, bar{r.name, d, collect(r.peers, library.String), collect(heats[d], func(h heat) string { return h.workload }), ratios})
		}
	}
	return rep, nil
}

func (r race) libraries() []library {
	return slices.Concat([]library{r.ours}, r.peers, r.baselines)
}

func (r race) enterAll(w source) ([]entrant, error) {
	s, err := w.load()
	if err != nil {
		return nil, err
	}
	var inputs [][]byte
	if r.input != nil {
		inputs, err = collectOrFail(s.texts, func(text []byte) ([]byte, error) { return r.input(s, text) })
		if err != nil {
			return nil, err
		}
	}
	var entrants []entrant
	for _, lib := range r.libraries() {
		e, err := enter(lib, s, inputs)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", lib, err)
		}
		entrants = append(entrants, e)
	}
	if r.oracle != nil {
		oracle, err := enter(*r.oracle, s, nil)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", r.oracle, err)
		}
		if !slices.EqualFunc(entrants[0].data[encoding], oracle.data[encoding], bytes.Equal) {
			return nil, fmt.Errorf("%s and %s write different bytes", r.ours, r.oracle)
		}
	}
	return entrants, nil
}

func (r race) ratioToFastest(h heat) float64 {
	least := h.ratio(1)
	for i := range r.peers {
		least = min(least, h.ratio(1+i))
	}
	return least
}

// ratios returns a grid with our time and how many times faster that is than
// each other library's. The column that the target is for comes first.
func (r race) ratios(d direction, heats []heat) grid {
	header := []string{string(d), r.ours.name}
	var columns [][]float64
	if len(r.peers) > 1 {
		header = append(header, "vs fastest peer")
		columns = append(columns, collect(heats, r.ratioToFastest))
	}
	for i, lib := range r.libraries()[1:] {
		header = append(header, "vs "+lib.name)
		columns = append(columns, collect(heats, func(h heat) float64 { return h.ratio(1 + i) }))
	}

	g := grid{header}
	for i, h := range heats {
		cells := collect(columns, func(column []float64) string { return times(column[i]) })
		g.add(append([]string{h.workload, duration(h.costs[0].nanos)}, cells...)...)
	}
	if len(heats) > 1 {
		mean := geometricMean(collect(heats, func(h heat) float64 { return h.costs[0].nanos }))
		cells := collect(columns, func(column []float64) string { return times(geometricMean(column)) })
		g.add(append([]string{"geometric mean", duration(mean)}, cells...)...)
	}
	target := r.goal.in(d)
	if len(r.peers) > 0 && len(heats) == len(r.workloads) {
		if target > 0 {
			g.add("target", "", atLeast(target, geometricMean(columns[0])))
		}
		if r.floor > 0 {
			g.add("least allowed", "", atLeast(r.floor, slices.Min(columns[0])))
		}
	}
	return g
}

// costs returns a grid of everything that was measured.
func (r race) costs(d direction, heats []heat) grid {
	g := grid{{string(d), "library", "time/op", "ratio", "bytes/op", "allocs/op", "encoded size"}}
	for _, h := range heats {
		label := h.workload
		for i, lib := range r.libraries() {
			c := h.costs[i]
			g.add(label, lib.name, duration(c.nanos), times(h.ratio(i)), count(c.bytes), count(c.allocs), strconv.Itoa(h.sizes[i]))
			label = ""
		}
	}
	return g
}
