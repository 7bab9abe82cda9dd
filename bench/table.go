package main

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// A table is one part of the benchmark. Most are made from a race.
type table struct {
	name, title string
	inHouse     bool // whether its peers are Godwit itself, set up in another way
	measure     func(*settings) (report, error)
}

var tables []table

func register(t table) { tables = append(tables, t) }

// A report is what a table measured. It is empty if the settings left the table
// nothing to do.
type report struct {
	table   table
	summary []grid
	detail  []grid // left out by -brief
	bars    []bar
}

func (r report) String() string { return r.table.name }

func (r report) print(w io.Writer, brief bool) {
	fmt.Fprintf(w, "== %s: %s\n\n", r.table.name, r.table.title)
	if !brief {
		for _, g := range r.detail {
			fmt.Fprintln(w, g.text())
		}
	}
	for _, g := range r.summary {
		fmt.Fprintln(w, g.text())
	}
}

// cells is one workload's row in the grid of each direction.
type cells map[direction][]string

// tabulate returns a grid for each direction, with a row for each workload.
func (s *settings) tabulate(workloads []source, columns []string, measure func(*subject) (cells, error)) (report, error) {
	workloads, directions := s.choose(workloads), s.chosenDirections()
	if len(workloads) == 0 {
		return report{}, nil
	}
	grids := collect(directions, func(d direction) grid { return grid{append([]string{string(d)}, columns...)} })
	for _, w := range workloads {
		subject, err := w.load()
		if err != nil {
			return report{}, err
		}
		row, err := measure(subject)
		if err != nil {
			return report{}, fmt.Errorf("%s: %w", w, err)
		}
		for i, d := range directions {
			grids[i].add(append([]string{w.name}, row[d]...)...)
		}
	}
	return report{summary: grids}, nil
}

// A grid is rows of cells under a header row. The first column holds labels.
type grid [][]string

// add appends a row, filled out with empty cells.
func (g *grid) add(cells ...string) {
	row := make([]string, len((*g)[0]))
	copy(row, cells)
	*g = append(*g, row)
}

func (g grid) text() string {
	widths := make([]int, len(g[0]))
	for _, row := range g {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	var b strings.Builder
	for _, row := range g {
		line := fmt.Sprintf("%-*s", widths[0], row[0])
		for i, cell := range row[1:] {
			line += fmt.Sprintf("   %*s", widths[i+1], cell)
		}
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return b.String()
}

func (g grid) markdown() string {
	var b strings.Builder
	for i, row := range g {
		b.WriteString("| " + strings.Join(row, " | ") + " |\n")
		if i == 0 {
			b.WriteString("|---|" + strings.Repeat("---|", len(row)-1) + "\n")
		}
	}
	return b.String()
}

// duration formats nanoseconds to three significant digits.
func duration(nanos float64) string {
	value, unit := nanos, "ns"
	for _, larger := range []string{"µs", "ms", "s"} {
		if value >= 999.5 {
			value, unit = value/1000, larger
		}
	}
	decimals := 0
	for limit := 99.95; value < limit && decimals < 2; limit /= 10 {
		decimals++
	}
	return fmt.Sprintf("%.*f %s", decimals, value, unit)
}

func times(ratio float64) string { return fmt.Sprintf("%.2fx", ratio) }

func count(n float64) string { return fmt.Sprintf("%.0f", n) }

// verdict returns the words that follow a target.
func verdict(met bool) string {
	if met {
		return ", met"
	}
	return ", missed"
}

// atLeast returns a target with its verdict, or nothing if the target is zero.
func atLeast(target, ratio float64) string {
	if target == 0 {
		return ""
	}
	return times(target) + verdict(ratio >= target)
}
