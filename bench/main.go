// Bench times Godwit against other serialization libraries and prints, for each
// table, the ratio to each peer with the time, bytes and allocations of an
// operation.
//
//	go run .                                 every table
//	go run . -list                           their names
//	go run . -table 'msgpack-*,cbor-*'       some tables; * is a wildcard
//	go run . -table json-documents -workload 'tw*' -dir decode
//	go run . -table strict-messages -row msgpack
//	go run . -table cbor-messages -ours -cpuprofile cpu.prof
//	go run . -write                          record every table, in results.txt and the docs
//
// Run it in this folder. Every result is checked before it is timed. The
// libraries of a row take turns in short rounds, so that a machine whose speed
// drifts treats them alike, and each figure is the median of its rounds.
//
// To add a table, register a race (race.go), a sweep of races (sweep.go) or a
// table with a measure function of its own, from the init function of a file
// named table_*.go.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"time"
)

// settings holds the command line.
type settings struct {
	tables, rows, workloads, directions patterns

	round    time.Duration
	rounds   int
	oursOnly bool
	brief    bool
	profile  string
	write    bool
	root     string
}

// patterns is a flag that lists names, in which * is a wildcard. An empty list
// matches every name.
type patterns []string

func (p *patterns) String() string { return strings.Join(*p, ",") }

func (p *patterns) Set(list string) error {
	*p = strings.Split(list, ",")
	return nil
}

func (p patterns) match(name string) bool {
	return len(p) == 0 || slices.ContainsFunc(p, func(pattern string) bool {
		ok, _ := path.Match(pattern, name) // a malformed pattern matches nothing
		return ok
	})
}

func main() {
	serveFirstUse()

	var s settings
	flag.Var(&s.tables, "table", "run only these `tables`")
	flag.Var(&s.rows, "row", "run only these `rows` of a table that sums up many races; one alone shows every cell")
	flag.Var(&s.workloads, "workload", "run only these `workloads`")
	flag.Var(&s.directions, "dir", "run only this `direction`: encode or decode")
	flag.DurationVar(&s.round, "time", 6*time.Millisecond, "length of one library's turn in a round")
	flag.IntVar(&s.rounds, "rounds", 11, "number of rounds")
	flag.BoolVar(&s.oursOnly, "ours", false, "time only Godwit")
	flag.BoolVar(&s.brief, "brief", false, "print only the ratios")
	flag.StringVar(&s.profile, "cpuprofile", "", "write a CPU profile to `file`; best with -ours")
	flag.BoolVar(&s.write, "write", false, "write every cell to results.txt, and the means to the README, docs/performance.md and docs/speed.svg")
	flag.StringVar(&s.root, "root", "..", "the repository's `folder`, which -write writes to")
	list := flag.Bool("list", false, "list the tables")
	flag.Parse()

	if *list {
		for _, t := range tables {
			fmt.Printf("%-32s %s\n", t.name, t.title)
		}
		return
	}
	if err := s.validate(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
	if err := run(&s, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (s *settings) validate(args []string) error {
	for _, pattern := range s.tables {
		if !slices.ContainsFunc(tables, func(t table) bool { return patterns{pattern}.match(t.name) }) {
			return fmt.Errorf("no table matches %q; -list shows them", pattern)
		}
	}
	switch {
	case len(args) > 0:
		return fmt.Errorf("unexpected argument %q; -table picks tables", args[0])
	case s.rounds < 1:
		return errors.New("-rounds must be at least 1")
	case s.write && (s.oursOnly || len(s.tables) > 0 || len(s.rows) > 0 || len(s.workloads) > 0 || len(s.directions) > 0):
		return errors.New("-write needs every cell: drop -ours, -table, -row, -workload and -dir")
	}
	return nil
}

// run measures and prints the chosen tables. One that fails does not stop the
// others, but nothing is written after a failure.
func run(s *settings, out io.Writer) error {
	defer runtime.KeepAlive(liveHeap())
	if s.profile != "" {
		file, err := os.Create(s.profile)
		if err != nil {
			return err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}

	var reports []report
	var failures []error
	for _, t := range tables {
		if !s.tables.match(t.name) {
			continue
		}
		r, err := t.measure(s)
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", t.name, err))
		} else if len(r.summary) > 0 {
			r.table = t
			r.print(out, s.brief)
			reports = append(reports, r)
		}
	}
	switch {
	case len(failures) > 0:
		return errors.Join(failures...)
	case len(reports) == 0:
		return errors.New("the chosen tables have no such row, workload or direction")
	case s.write:
		return writeDocs(s, reports)
	}
	return nil
}
