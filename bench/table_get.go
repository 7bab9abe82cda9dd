package main

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/msgpack"
)

// A hunt is a table that sets ways to find one value against each other.
type hunt struct {
	race   // for its names, its workloads and its goal
	format godwit.Format
	inputs func(*subject) ([][]byte, error)

	peers, baselines []getter
}

func init() {
	for _, h := range []hunt{{
		race:   race{name: "get-json", title: "One value by its path in JSON, against gjson and sonic", goal: goal{decode: 1.2}},
		format: json.Format, peers: []getter{gjsonGetter, sonicGetter},
		inputs: func(s *subject) ([][]byte, error) { return s.texts, nil },
	}, {
		race:   race{name: "get-msgpack", title: "One value by its path in MessagePack, against msgp.Locate", goal: goal{decode: 1.5}},
		format: msgpack.Format, peers: []getter{locateGetter}, baselines: []getter{byHandGetter},
		inputs: func(s *subject) ([][]byte, error) { return collectOrFail(s.values, msgpack.Marshal) },
	}} {
		h.baselines = append(h.baselines, functionGetter(h.format))
		for i, workloads := range [][]source{messages, documents} {
			h := h
			h.race = h.on(sets[i], workloads, h.goal)
			register(table{name: h.name, title: h.title, measure: h.measure})
		}
	}
}

// The decoder checks what it skips, as Get does not.
func init() {
	race{
		name: "json-skipped", title: "JSON with a copy of the whole value under an unknown key",
		workloads: smallAndDocuments, ours: godwitJSON, peers: jsonPeers, only: decoding,
		input: func(_ *subject, text []byte) ([]byte, error) {
			_, members, _ := bytes.Cut(text, []byte("{"))
			return slices.Concat([]byte(`{"unknown":`), text, []byte(","), members), nil
		},
	}.register()
}

func (h hunt) measure(s *settings) (report, error) {
	workloads := s.choose(h.workloads)
	if len(workloads) == 0 || !s.directions.match(string(decoding)) {
		return report{}, nil
	}
	if s.oursOnly {
		h.peers, h.baselines = nil, nil
	}
	ours := codecGetter(h.format)
	var heats []heat
	for _, w := range workloads {
		more, err := h.heats(s, w, slices.Concat([]getter{ours}, h.peers, h.baselines))
		if err != nil {
			return report{}, fmt.Errorf("%s: %w", w, err)
		}
		heats = append(heats, more...)
	}

	r, asLibrary := h.race, func(g getter) library { return library{name: g.name} }
	r.ours, r.peers, r.baselines = asLibrary(ours), collect(h.peers, asLibrary), collect(h.baselines, asLibrary)
	r.workloads = slices.Repeat(r.workloads, len(positions)) // as many as there are heats in a whole run
	rep := report{summary: []grid{r.ratios(decoding, heats)}, detail: []grid{r.costs(decoding, heats)}}
	if len(r.peers) > 0 {
		names := collect(heats, func(h heat) string { return h.workload })
		rep.bars = []bar{{r.name, decoding, collect(r.peers, library.String), names, collect(heats, r.ratioToFastest)}}
	}
	return rep, nil
}

// heats times the getters on each position in the workload w.
func (h hunt) heats(s *settings, w source, getters []getter) (heats []heat, _ error) {
	subject, err := w.load()
	if err != nil {
		return nil, err
	}
	inputs, err := h.inputs(subject)
	if err != nil {
		return nil, err
	}
	byInput, err := collectOrFail(inputs, func(data []byte) ([]target, error) { return targetsIn(h.format, data) })
	if err != nil {
		return nil, err
	}
	size := entrant{data: map[direction][][]byte{decoding: inputs}}.size(decoding)
	for i, p := range positions {
		targets := collect(byInput, func(targets []target) target { return targets[i] })
		ops, err := collectOrFail(getters, func(g getter) (operation, error) { return g.enter(targets) })
		if err != nil {
			return nil, err
		}
		costs, err := s.measure(ops...)
		if err != nil {
			return nil, err
		}
		heats = append(heats, heat{w.name + " " + p.name, costs, slices.Repeat([]int{size}, len(ops))})
	}
	return heats, nil
}

// enter checks that g finds each target, and returns the operation that finds them in turn.
func (g getter) enter(targets []target) (operation, error) {
	lookups := collect(targets, g.prepare)
	for i, t := range targets {
		got := scalar{kind: t.want.kind}
		if err := lookups[i](&got); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", g.name, t.path(), err)
		} else if got != t.want {
			return nil, fmt.Errorf("%s: %s is %+v, want %+v", g.name, t.path(), got, t.want)
		}
	}
	turn, result := &rotation{count: len(lookups)}, new(scalar)
	return func() error { return lookups[turn.next()](result) }, nil
}
