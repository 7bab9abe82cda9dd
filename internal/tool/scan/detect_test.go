package scan_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/internal/tool/scan"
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
