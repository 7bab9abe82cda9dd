//go:build !godwit.safe

package mem

import (
	"maps"
	"math/rand/v2"
	"os"
	"reflect"
	"strconv"
	"strings"
	"testing"
)

// splitGroups says that the toolchain was asked for a layout that Groups does not know.
var splitGroups = strings.Contains(","+os.Getenv("GOEXPERIMENT"), ",mapsplitgroup")

func checkGroups[K comparable, V comparable](t *testing.T, key func(int) K, value func(int) V) {
	t.Run(reflect.TypeFor[map[K]V]().String(), func(t *testing.T) {
		g := LeanMapOf(reflect.TypeFor[map[K]V]()).Groups()
		if want := viewsTested && !racing && !splitGroups; (g != nil) != want {
			t.Fatalf("reading in place is %v, want %v", g != nil, want)
		}
		random := rand.New(rand.NewPCG(1, 2))
		m := map[K]V{}
		for i := 0; g != nil && i < 5000; i++ {
			m[key(i)] = value(i)
			if random.IntN(4) == 0 {
				delete(m, key(random.IntN(i+1)))
			}
			if len(m) == 0 || i > 40 && i%499 != 0 {
				continue
			}
			entries, got := make([]Entry, len(m)), map[K]V{}
			if !g.List(Pointer(&m), entries) {
				t.Fatalf("%d entries were not listed", len(m))
			}
			for _, e := range entries {
				got[*(*K)(e.Key)] = *(*V)(e.Value)
			}
			if !maps.Equal(got, m) {
				t.Fatalf("%d entries read differently in place", len(m))
			}
		}
	})
}

func TestGroupsReadAsRangeDoes(t *testing.T) {
	type padded struct {
		small byte
		text  string
	}
	checkGroups(t, strconv.Itoa, strconv.Itoa)
	checkGroups(t, strconv.Itoa, func(i int) bool { return i%2 == 0 })
	checkGroups(t, strconv.Itoa, func(i int) any { return i })
	checkGroups(t, func(i int) int8 { return int8(i) }, func(i int) float64 { return float64(i) })
	checkGroups(t, func(i int) uint16 { return uint16(i) }, func(i int) [3]byte { return [3]byte{byte(i)} })
	checkGroups(t, func(i int) int64 { return int64(i) }, func(i int) padded { return padded{byte(i), strconv.Itoa(i)} })
	checkGroups(t, strconv.Itoa, func(i int) [largestValue]byte { return [largestValue]byte{100: byte(i)} })
	checkGroups(t, strconv.Itoa, func(i int) [17]string { return [17]string{16: strconv.Itoa(i)} })
}

func TestAWrongLayoutDoesNotPassTheCheck(t *testing.T) {
	if !viewsTested || splitGroups {
		t.Skip("the right layout is not known")
	}
	m := LeanMapOf(reflect.TypeFor[map[int64][2]uint64]())
	for g, want := range map[Groups]bool{{slot: 24, value: 8}: true, {slot: 24, value: 0}: false, {slot: 16, value: 8}: false} {
		if got := m.agrees(&g, groupSlots); got != want {
			t.Errorf("%+v agrees: %v, want %v", g, got, want)
		}
	}
}

func TestAMapThatIsBeingWrittenIsLeftToRange(t *testing.T) {
	m := map[string]int{"a": 1}
	g := LeanMapOf(reflect.TypeOf(m)).Groups()
	if g == nil {
		t.Skip("maps are not read in place")
	}
	header := **(**mapHeader)(Pointer(&m))
	copied := &header
	if !g.List(Pointer(&copied), make([]Entry, 1)) || g.List(Pointer(&copied), make([]Entry, 2)) {
		t.Error("the count of entries is not checked")
	}
	header.writing = 1
	if g.List(Pointer(&copied), make([]Entry, 1)) {
		t.Error("the entries were listed during a write")
	}
}
