package main

import (
	"fmt"
	"slices"
)

// A sweep is a table of many races that share their workloads and their target,
// each summed up in a row. The flag -row picks among them.
type sweep struct {
	name, title string
	workloads   []source
	rows        []race // each needs only a name and its libraries
	goal        goal
	floor       float64
	only        direction
	inHouse     bool // as in a table
	hurried     bool // whether there are so many cells that turns are cut to a third
}

func (w sweep) register() {
	register(table{name: w.name, title: w.title, inHouse: w.inHouse, measure: w.measure})
}

func (w sweep) measure(s *settings) (report, error) {
	if w.hurried {
		brisk := *s
		brisk.round /= 3
		s = &brisk
	}
	rows := slices.DeleteFunc(slices.Clone(w.rows), func(r race) bool { return !s.rows.match(r.name) })
	var all report
	for _, r := range rows {
		r.workloads, r.goal, r.floor, r.only = w.workloads, w.goal, w.floor, w.only
		rep, err := r.measure(s)
		if err != nil {
			return report{}, fmt.Errorf("%s: %w", r.name, err)
		}
		if len(rows) == 1 {
			return rep, nil
		}
		for _, g := range slices.Concat(rep.detail, rep.summary) {
			g[0][0] = r.name + " " + g[0][0]
		}
		if s.oursOnly {
			all.summary = append(all.summary, rep.summary...)
		} else {
			all.detail = append(all.detail, rep.detail...)
		}
		all.bars = append(all.bars, rep.bars...)
	}
	for _, d := range s.chosenDirections() {
		if g := w.summary(d, all.bars); len(g) > 1 {
			all.summary = append(all.summary, g)
		}
	}
	return all, nil
}

// summary returns a grid with the mean and the worst cell of each race.
func (w sweep) summary(d direction, bars []bar) grid {
	g := grid{{string(d), "geometric mean", "worst", "on", "target", "least allowed"}}
	for _, b := range bars {
		if b.direction == d {
			worst := slices.Min(b.ratios)
			g.add(b.race, times(b.mean()), times(worst), b.workloads[slices.Index(b.ratios, worst)],
				atLeast(w.goal.in(d), b.mean()), atLeast(w.floor, worst))
		}
	}
	return g
}
