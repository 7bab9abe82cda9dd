package main

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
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
	// On these the largest documents add much time, and other tables check them.
	slow := []string{"linearity", "strict-documents", "generated-gain-documents", "codec-documents", "json-any", "json-shuffled", "json-baselines"}
	for _, table := range tables {
		t.Run(table.name, func(t *testing.T) {
			s := once()
			if patterns(slow).match(table.name) {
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

// reportsOf returns a report for each headline table, with the same ratios in every bar.
func reportsOf(ratios ...float64) []report {
	var reports []report
	for _, t := range headlineTables {
		for _, set := range sets {
			name := t[1] + "-" + set
			reports = append(reports, report{
				table: table{name: name}, detail: []grid{{{"a cell of " + name}}},
				bars: collect([]direction{encoding, decoding}, func(d direction) bar {
					return bar{name, d, []string{"a&b"}, []string{"x", "y", "z"}, ratios}
				}),
			})
		}
	}
	return reports
}

func TestHeadlinesNameTablesThatExist(t *testing.T) {
	for _, r := range reportsOf() {
		if !slices.ContainsFunc(tables, func(t table) bool { return t.name == r.table.name }) {
			t.Errorf("there is no table %s", r)
		}
	}
}

func TestWritingFillsThePagesAndKeepsTheirProse(t *testing.T) {
	s := &settings{root: t.TempDir(), rounds: 1}
	read := func(root, name string) string {
		text, err := os.ReadFile(filepath.Join(root, name))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	write := func(name, text string) {
		path := filepath.Join(s.root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	pages := []string{"README.md", "docs/performance.md"}
	for _, name := range append(pages, "bench/results.txt") {
		write(name, read("..", name))
	}
	reports := append(reportsOf(0.25, 4, 8), report{
		table: table{name: "own", title: "Own", inHouse: true},
		bars:  []bar{{"a", decoding, nil, []string{"x"}, []float64{0.5}}, {"b", decoding, nil, []string{"x"}, []float64{3}}},
	})
	if err := writeDocs(s, reports); err != nil {
		t.Fatal(err)
	}
	for _, c := range [][2]string{
		{"README.md", "| CBOR | a&b | 2.0x | 2.0x | 2.0x | 2.0x |\n\n<!-- /bench:headline -->"},
		{"docs/performance.md", "| Simple | a&b | 2.0x |"},
		{"docs/performance.md", "|---|---|---|\n| `own`: Own |  | 0.50x to 3.0x |\n\n"},
		{"docs/performance.md", "| `simple-documents` | 2 of 6 | x encode 0.25x, x decode 0.25x |\n\n"},
		{"bench/results.txt", "a cell of cbor-messages"},
	} {
		if got := read(s.root, c[0]); !strings.Contains(got, c[1]) {
			t.Errorf("%s lacks %q:\n%s", c[0], c[1], got)
		}
	}
	blocks := regexp.MustCompile(`(?s)<!-- bench:.*?<!-- /bench:`)
	for _, name := range pages {
		if blocks.ReplaceAllString(read(s.root, name), "") != blocks.ReplaceAllString(read("..", name), "") {
			t.Errorf("the prose of %s has changed", name)
		}
	}

	const unclosed = "<!-- bench:headline -->\nprose\n"
	write("README.md", unclosed)
	if err := writeDocs(s, reports); err == nil || read(s.root, "README.md") != unclosed {
		t.Errorf("an unclosed marker gave %q, %v", read(s.root, "README.md"), err)
	}
}

func TestASweepSumsUpEachRace(t *testing.T) {
	got := sweep{goal: goal{decode: 1.5}, floor: 1}.summary(decoding, []bar{
		{"a", decoding, nil, []string{"x", "y"}, []float64{8, 0.5}},
		{"a", encoding, nil, []string{"x", "y"}, []float64{1, 1}},
	})
	if want := []string{"a", "2.00x", "0.50x", "y", "1.50x, met", "1.00x, missed"}; len(got) != 2 || !slices.Equal(got[1], want) {
		t.Errorf("got\n%s\nwant the one row %q", got.text(), want)
	}
}

func TestEveryValueTakesItsTurn(t *testing.T) {
	s, err := named(messages, "ack").load()
	if err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	e, err := enter(plainLibrary("watcher", json.Marshal, func(data []byte, v any) error {
		seen[string(data)] = true
		return json.Unmarshal(data, v)
	}, 0), s, nil)
	if err != nil {
		t.Fatal(err)
	}
	clear(seen)
	if _, err := repeat(e.ops[decoding], message.Variety); err != nil || len(seen) != message.Variety {
		t.Errorf("%d calls decoded %d different inputs, and gave %v", message.Variety, len(seen), err)
	}
}

func TestTheChartShowsLosses(t *testing.T) {
	svg := chart(headlines(reportsOf(0.25, 4, 8))[:1])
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
	if len(dots) != 12 || dots[0].Class != "loss" || dots[0].X != plotLeft || dots[2].Class != "win" || dots[2].X != plotLeft+plotWidth {
		t.Errorf("dots are %+v", dots)
	}
	if !strings.Contains(svg, ">2.0x<") {
		t.Errorf("no geometric mean in\n%s", svg)
	}
}
