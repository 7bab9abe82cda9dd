package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/godwit-codec/godwit/bench/workload"
)

func init() {
	register(table{name: "first-use", title: "A type's first encode and decode, in a new process", measure: measureFirstUse})
}

// firstUseVariable makes this program time one first use and exit. It holds a
// format, a library and a workload, separated by commas.
const firstUseVariable = "GODWIT_BENCH_FIRST_USE"

// The values are small, so that nearly all of the time goes on their types.
var firstUseWorkloads = []source{
	shape("small", workload.NewSmall),
	{"twitter_status", func() (*subject, error) {
		v, err := workload.Load[workload.Twitter]("twitter_status")
		if err != nil {
			return nil, err
		}
		v.Statuses = v.Statuses[:2]
		return newMsgpSubject(v), nil
	}},
}

func measureFirstUse(s *settings) (report, error) {
	workloads := s.choose(firstUseWorkloads)
	if len(workloads) == 0 {
		return report{}, nil
	}
	g := grid{append([]string{"format", "library"}, collect(workloads, source.String)...)}
	for _, f := range formats {
		libraries := []library{f.engine()}
		if !s.oursOnly {
			libraries = append(libraries, f.peers...)
		}
		for _, lib := range libraries {
			row := []string{f.name, lib.name}
			for _, w := range workloads {
				nanos, err := firstUse(f.name+","+lib.name+","+w.name, min(s.rounds, 5))
				if err != nil {
					return report{}, err
				}
				row = append(row, duration(nanos))
			}
			g.add(row...)
		}
	}
	return report{summary: []grid{g}}, nil
}

// firstUse returns the median time of a job over some new processes.
func firstUse(job string, processes int) (float64, error) {
	self, err := os.Executable()
	if err != nil {
		return 0, err
	}
	samples := make([]float64, processes)
	for i := range samples {
		cmd := exec.Command(self)
		cmd.Env = append(os.Environ(), firstUseVariable+"="+job)
		out, err := cmd.CombinedOutput()
		if err != nil {
			return 0, fmt.Errorf("%s: %w: %s", job, err, out)
		}
		samples[i], err = strconv.ParseFloat(string(bytes.TrimSpace(out)), 64)
		if err != nil {
			return 0, err
		}
	}
	return median(samples), nil
}

// serveFirstUse is the other side of firstUse. It returns at once in a process
// that has no job.
func serveFirstUse() {
	job := strings.Split(os.Getenv(firstUseVariable), ",")
	if len(job) != 3 {
		return
	}
	f := named(formats, job[0])
	elapsed, err := timeFirstUse(named(append([]library{f.engine()}, f.peers...), job[1]), named(firstUseWorkloads, job[2]))
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Println(elapsed.Nanoseconds())
	os.Exit(0)
}

func timeFirstUse(lib library, w source) (time.Duration, error) {
	s, err := w.load()
	if err != nil {
		return 0, err
	}
	start := time.Now()
	b, err := lib.bind(s)
	if err != nil {
		return 0, err
	}
	data, err := b.encode(0)
	if err != nil {
		return 0, err
	}
	got, err := b.decode(data)
	elapsed := time.Since(start)
	if err != nil {
		return 0, err
	}
	return elapsed, workload.Compare(got, s.values[0], lib.loses)
}
