package main

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit/bench/workload/message"
)

func TestMain(m *testing.M) {
	serveFirstUse()
	m.Run()
}

// once runs every operation a few times, which checks results and times nothing
// of use.
func once() *settings { return &settings{rounds: 1} }

func TestEveryTableRunsAndChecksOut(t *testing.T) {
	if testing.Short() {
		t.Skip("runs every library on every workload")
	}
	for _, table := range tables {
		t.Run(table.name, func(t *testing.T) {
			s := once()
			if table.name == "linearity" { // the largest documents add much time and no coverage
				s.workloads = patterns{"small", "twitter_status"}
			}
			r, err := table.measure(s)
			if err != nil {
				t.Fatal(err)
			}
			if len(r.summary) == 0 || len(r.summary[0]) < 2 {
				t.Errorf("the report is empty: %v", r.summary)
			}
		})
	}
}

func TestAWrongResultIsNotTimed(t *testing.T) {
	forgetful := plainLibrary("forgetful", json.Marshal, func(data []byte, v any) error {
		err := json.Unmarshal(data, v)
		v.(*message.Small).Siblings = -1
		return err
	}, 0)
	_, err := race{workloads: []source{named(messages, "small")}, ours: stdJSONPeer, peers: []library{forgetful}}.measure(once())
	if want := "small: forgetful: round trip: value.Siblings is -1, want "; err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

var kept []byte

func TestMeasureCountsAllocations(t *testing.T) {
	s := &settings{rounds: 9}
	costs, err := s.measure(func() error { return nil }, func() error { kept = make([]byte, 1024); return nil })
	if err != nil {
		t.Fatal(err)
	}
	if costs[0].allocs != 0 || costs[1].allocs != 1 || costs[1].bytes != float64(len(kept)) {
		t.Errorf("got %+v, want no allocation, then one of 1024 bytes", costs)
	}
	if _, err := s.measure(func() error { return io.ErrClosedPipe }); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a failing operation gave %v", err)
	}
}

func TestTheTargetIsAgainstTheFastestPeerOfEachRow(t *testing.T) {
	r := race{
		workloads: make([]source, 2), goal: goal{encode: 1.1},
		ours: library{name: "us"}, peers: []library{{name: "a"}, {name: "b"}}, baselines: []library{{name: "c"}},
	}
	got := r.ratios(encoding, []heat{
		{workload: "x", costs: []cost{{nanos: 10}, {nanos: 20}, {nanos: 80}, {nanos: 1}}},
		{workload: "y", costs: []cost{{nanos: 1000}, {nanos: 8000}, {nanos: 500}, {nanos: 100}}},
	})
	want := grid{
		{"encode", "us", "vs fastest peer", "vs a", "vs b", "vs c"},
		{"x", "10.0 ns", "2.00x", "2.00x", "8.00x", "0.10x"},
		{"y", "1.00 µs", "0.50x", "8.00x", "0.50x", "0.10x"},
		{"geometric mean", "100 ns", "1.00x", "4.00x", "2.00x", "0.10x"},
		{"target", "", "1.10x, missed", "", "", ""},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got\n%s\nwant\n%s", got.text(), want.text())
	}
}

func TestWritingKeepsTheProse(t *testing.T) {
	s := &settings{docs: t.TempDir(), rounds: 1}
	path := filepath.Join(s.docs, "performance.md")
	write := func(page string) (string, error) {
		if err := os.WriteFile(path, []byte(page), 0o666); err != nil {
			t.Fatal(err)
		}
		err := writeDocs(s, []report{
			{table: table{name: "old"}, summary: []grid{{{"h", "i"}, {"1", "2"}}}},
			{table: table{name: "new", title: "New"}, summary: []grid{{{"j"}}}},
		})
		written, _ := os.ReadFile(path)
		return string(written), err
	}

	page, err := write("before\n<!-- bench:old -->\nstale\n<!-- /bench:old -->\nafter\n")
	for _, want := range []string{
		"before\n<!-- bench:old -->\n| h | i |\n|---|--:|\n| 1 | 2 |\n\n<!-- /bench:old -->\nafter\n",
		"\n## New\n\n<!-- bench:new -->\n| j |\n",
	} {
		if err != nil || !strings.Contains(page, want) {
			t.Errorf("got %q, %v; want it to contain %q", page, err, want)
		}
	}
	if again, err := write(page); again != page || err != nil {
		t.Errorf("a second run gave %q, %v", again, err)
	}
	const unclosed = "<!-- bench:old -->\nprose\n"
	if page, err := write(unclosed); page != unclosed || err == nil {
		t.Errorf("an unclosed marker gave %q, %v", page, err)
	}
}

func TestTheChartShowsLosses(t *testing.T) {
	svg := chart([]report{{
		table: table{name: "a&b"},
		bars:  []bar{{direction: encoding, peers: []string{"peer"}, ratios: []float64{0.25, 4, 8}}},
	}})
	var parsed struct {
		Dots []struct {
			Class string  `xml:"class,attr"`
			X     float64 `xml:"cx,attr"`
		} `xml:"circle"`
	}
	if err := xml.Unmarshal([]byte(svg), &parsed); err != nil {
		t.Fatal(err)
	}
	dots := parsed.Dots
	if len(dots) != 3 || dots[0].Class != "loss" || dots[0].X != plotLeft || dots[2].Class != "win" || dots[2].X != plotRight {
		t.Errorf("dots are %+v", dots)
	}
	if !strings.Contains(svg, ">2.00x<") {
		t.Errorf("no geometric mean in\n%s", svg)
	}
}
