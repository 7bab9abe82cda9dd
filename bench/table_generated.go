package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/bench/workload"
	"github.com/godwit-codec/godwit/compact"
	"github.com/godwit-codec/godwit/msgpack"
)

//go:generate go run github.com/godwit-codec/godwit/cmd/godwit gen -formats compact -type generatedNested,generatedMap

// The records of the table compact-sink again, with generated code.
type (
	generatedNested nestedRecord
	generatedMap    mapRecord
)

func init() {
	generatedJSON, engineJSON := godwitJSON, godwitJSON
	generatedJSON.name, generatedJSON.variant, engineJSON.name = "generated", twinOf, "engine"
	race{
		name: "generated-msgpack", title: "Generated MessagePack against msgp's generated code",
		ours: generatedCode(msgpack.Format, 0), peers: []library{msgpPeer},
		baselines: []library{backEnd("engine", false, msgpack.Format, 0, nil)},
	}.registerSets(goal{2.2, 1.6}, goal{2, 1.9})
	race{
		name: "generated-json", title: "Generated JSON against goccy/go-json and sonic",
		input: published, ours: generatedJSON, oracle: &stdJSONPeer, peers: jsonPeers,
		baselines: []library{engineJSON},
	}.registerSets(goal{1.8, 1.8}, goal{1.8, 2})
	var gains []race
	for _, f := range formats {
		if f.generated {
			gains = append(gains, race{
				name: f.name, ours: generatedCode(f.format, f.loses), peers: []library{backEnd("engine", false, f.format, f.loses, nil)},
			})
		}
	}
	const title = "Generated code against the engine, on "
	for _, w := range []sweep{
		{name: "generated-gain-messages", title: title + "messages", workloads: messages, goal: goal{1.2, 1.2}},
		{name: "generated-gain-documents", title: title + "documents", workloads: documents, goal: goal{1, 1}},
	} {
		w.rows, w.inHouse = gains, true
		w.register()
	}
	register(table{name: "generated-sink", title: "Generated code for a BinaryWriter that does nothing", measure: measureGeneratedSinks})
	register(table{name: "generator", title: "Generating MessagePack code for the documents", measure: measureGenerators})
}

func generatedCode(f godwit.Format, loses workload.Loss) library {
	return backEnd("generated", true, f, loses, nil)
}

func measureGeneratedSinks(s *settings) (report, error) {
	nested := &generatedNested{I: -1, U: 2, S: "three", L: []int{4, 5}, P: new(6)}
	nested.N.a, nested.N.b = [4]int{7, 8, 9, 10}, 11
	mapped := &generatedMap{I: -1, U: 2, S: "three", L: []int{4, 5}, P: new(6), M: map[int]int{7: 8, 9: 10}}

	g := grid{{"record", "hand-written", "generated", "allocs/op", "ratio", "target"}}
	if err := addGeneratedSink(s, &g, "nested struct", nested, (*nestedRecord)(nested), writeNested); err != nil {
		return report{}, err
	}
	err := addGeneratedSink(s, &g, "map", mapped, (*mapRecord)(mapped), writeMapped)
	return report{summary: []grid{g}}, err
}

// addGeneratedSink times generated code on v, and byHand on the same memory.
func addGeneratedSink[T, Same any](s *settings, g *grid, label string, v *T, same *Same, byHand func(compact.BinaryWriter, *Same) error) error {
	const most = 1.1
	serialize, err := compact.MakeSerializer[T]()
	if err != nil {
		return err
	}
	if !godwit.MustFor[T](compact.Format).Generated() {
		return fmt.Errorf("%s has no current generated code", label)
	}
	if err := (route[T]{serialize: serialize}).check(v); err != nil {
		return fmt.Errorf("%s: %w", label, err)
	}
	var sink compact.BinaryWriter = new(emptySink)
	costs, err := s.measure(func() error { return byHand(sink, same) }, func() error { return serialize(sink, v) })
	if err != nil {
		return err
	}
	ratio := costs[1].nanos / costs[0].nanos
	g.add(label, duration(costs[0].nanos), duration(costs[1].nanos), count(costs[1].allocs), times(ratio), "at most "+times(most)+verdict(ratio <= most))
	return nil
}

// measureGenerators times the second run of each tool, when the go command's cache is warm.
func measureGenerators(s *settings) (report, error) {
	if len(s.workloads) > 0 {
		return report{}, nil
	}
	dir, err := os.MkdirTemp("", "godwit-generator")
	if err != nil {
		return report{}, err
	}
	defer os.RemoveAll(dir)
	g := grid{{"generator", "time", "lines", "size"}}
	for _, tool := range []struct {
		name, path, folder string
		args               []string
	}{
		{"godwit gen", "github.com/godwit-codec/godwit/cmd/godwit", "workload/generated", []string{"gen", "-formats", "msgpack"}},
		{"msgp", "github.com/tinylib/msgp", "workload", []string{"-file", "types.go", "-io=false", "-tests=false", "-d", "tag json"}},
	} {
		binary, output := filepath.Join(dir, "tool.exe"), filepath.Join(dir, "godwit_gen.go")
		if out, err := exec.Command("go", "build", "-o", binary, tool.path).CombinedOutput(); err != nil {
			return report{}, fmt.Errorf("go build: %w: %s", err, out)
		}
		var took time.Duration
		for range 2 {
			cmd := exec.Command(binary, append(tool.args, "-o", output)...)
			cmd.Dir = tool.folder
			start := time.Now()
			if out, err := cmd.CombinedOutput(); err != nil {
				return report{}, fmt.Errorf("%s: %w: %s", tool.name, err, out)
			}
			took = time.Since(start)
		}
		code, err := os.ReadFile(output)
		if err != nil {
			return report{}, err
		}
		g.add(tool.name, fmt.Sprintf("%.2f s", took.Seconds()), fmt.Sprint(bytes.Count(code, []byte("\n"))), fmt.Sprintf("%d kB", len(code)/1000))
	}
	return report{summary: []grid{g}}, nil
}
