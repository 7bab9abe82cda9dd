package scan_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/internal/tool/scan"
	"github.com/godwit-codec/godwit/msgpack"
	"github.com/godwit-codec/godwit/simple"
)

func TestContentTellsTheFormat(t *testing.T) {
	for _, f := range scan.Formats {
		for _, n := range []int{1, 3, 20, 300, 5000} {
			var lines []byte
			rows := make([]map[string]any, n)
			for i := range rows {
				rows[i] = map[string]any{"id": i, "name": fmt.Sprint("row ", i), "tags": []float64{1.5}}
				row, _ := godwit.Marshal(f, rows[i])
				lines = append(lines, row...)
			}
			array, _ := godwit.Marshal(f, rows)
			for _, data := range [][]byte{array, lines} {
				if got, damaged := scan.ByContent(data[:min(len(data), scan.SampleSize)]); damaged || !slices.Equal(got, []godwit.Format{f}) {
					t.Errorf("%v, %d rows: got %v, damaged %v", f, n, got, damaged)
				}
			}
		}
	}
}

func TestContainersAreNeverTakenForAnotherFormat(t *testing.T) {
	for seed := range uint64(400) {
		g := testkit.New(seed, testkit.Model{})
		value := testkit.Pick[any](g, []any{g.Data(2), g.Data(1)}, map[string]any{g.Text(): g.Data(2)})
		for _, f := range scan.Formats {
			data, _ := godwit.Marshal(f, value)
			if got, damaged := scan.ByContent(data); damaged || !slices.Contains(got, f) {
				t.Errorf("%v %s: got %v, damaged %v", f, testkit.Show(data), got, damaged)
			}
		}
	}
}

// A few short ones read well in two formats, and then both must be named.
func TestSequencesOfRecordsAndScalarsAreDetected(t *testing.T) {
	source := new(rand.PCG)
	r := rand.New(source)
	word := func() string { return []string{"id", "f", "/src/main.go", "héllo", "error: none"}[r.IntN(5)] }
	record := func() any {
		return []any{map[string]any{word(): r.IntN(300)}, []any{r.IntN(5), word()}}[r.IntN(2)]
	}
	for name, entry := range map[string]func() []any{
		"ShaDa":         func() []any { return []any{1 + r.IntN(11), 1_700_000_000 + r.IntN(1e8), r.IntN(60), record()} },
		"lengths first": func() []any { return []any{r.IntN(60), record()} },
		"records first": func() []any { return []any{record(), nil, map[string]int{}} },
		"keys first":    func() []any { return []any{word(), record()} },
		"numbers":       func() []any { return []any{1_700_000_000 + r.IntN(1e8)} },
	} {
		const rounds = 40
		for _, f := range []godwit.Format{cbor.Format, msgpack.Format, binc.Format, simple.Format} {
			sure := 0
			for round := range rounds {
				source.Seed(1, uint64(round))
				var data []byte
				for n := 0; n < 5+round || round == 0 && !testing.Short() && len(data) < scan.SampleSize; n++ {
					for _, value := range entry() {
						encoded, _ := godwit.Marshal(f, value)
						data = append(data, encoded...)
					}
				}
				got, damaged := scan.ByContent(data[:min(len(data), scan.SampleSize)])
				if !damaged && !slices.Contains(got, f) {
					t.Errorf("%s in %v, %s: got %v", name, f, testkit.Show(data), got)
				} else if !damaged && len(got) == 1 {
					sure++
				}
			}
			if sure < rounds*3/4 {
				t.Errorf("%s in %v: only %d of %d are detected", name, f, sure, rounds)
			}
		}
	}
}
