package json_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"reflect"
	"sort"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/json"
)

// object returns nested objects whose keys now and then repeat, in several spellings.
func object(r *rand.Rand, depth int) string {
	members := make([]string, []int{0, 1, 3, 3, 10, 70, 300}[r.IntN(3+4*depth/2)])
	for i, name := range r.Perm(len(members) + 1)[1:] {
		key := fmt.Sprint(name)
		if r.IntN(4*len(members)) == 0 {
			key = []string{"1", "01", `\u0031`, "\xff", `\ud800`, ""}[r.IntN(6)]
		}
		value := []string{"1", "null", `"1.2.3.4"`, `"\n"`, "[]"}[r.IntN(5)]
		if depth > 0 && r.IntN(len(members)) < 2 {
			value = object(r, depth-1)
		}
		members[i] = `"` + key + `":` + value
	}
	return "{" + strings.Join(members, ",") + "}"
}

func TestStrictDecodingFailsAndChargesAsTheReferenceDoes(t *testing.T) {
	type required struct {
		One  any             `json:"1" godwit:"1,required"`
		Raw  json.RawMessage `json:"2"`
		Text *netip.Addr     `json:"3"`
	}
	type open struct {
		One  any            `json:"1"`
		Rest map[string]any `godwit:",unknown"`
	}
	types := testkit.TypesOf(struct{}{}, required{}, open{}, map[string]any{}, map[int]any{}, map[string]struct{}{}, json.RawMessage{})
	types = append(types, reflect.TypeFor[any]())
	r, outcomes := rand.New(rand.NewPCG(5, 6)), map[string]int{}
	for i := range 400 {
		data, typ := []byte(object(r, 2)), types[i%len(types)]
		decode := func(limit int64, opts ...godwit.Option) error {
			opts = append(opts, godwit.RejectDuplicateKeys(), godwit.ValidateUTF8(), godwit.MaxMemory(limit))
			_, err := testkit.Pair{Format: json.Format, Options: opts}.Unmarshal(t, data, func() any { return reflect.New(typ).Interface() })
			return err
		}
		// The search compares the back ends on either side of the least limit that suffices.
		sort.Search(1<<18, func(limit int) bool { return !errors.Is(decode(int64(limit+1)), godwit.ErrLimit) })
		outcomes[fmt.Sprint(errors.Unwrap(decode(1<<30)))]++
		strict := testkit.Pair{Format: json.Format, Options: []godwit.Option{godwit.RejectDuplicateKeys()}}
		_, _ = strict.Unmarshal(t, data, func() any { return reflect.New(typ).Interface() })
	}
	for _, want := range []error{nil, godwit.ErrDuplicateKey, godwit.ErrMissingField, godwit.ErrSyntax} {
		if outcomes[fmt.Sprint(want)] == 0 {
			t.Errorf("no input gave %v: %v", want, outcomes)
		}
	}
}

func TestEveryLimitOnMemoryIsMetWhereTheReferenceMeetsIt(t *testing.T) {
	for seed := range *seeds / 2 {
		typ, data := input(seed)
		for limit := int64(4); limit < 1200 && len(data) < 250; limit += 48 {
			pair := testkit.Pair{Format: json.Format, Options: []godwit.Option{godwit.MaxMemory(limit), {}}}
			if seed%2 == 0 {
				pair.Options[1] = godwit.ZeroCopy()
			}
			_, _ = pair.Unmarshal(t, data, func() any { return reflect.New(typ).Interface() })
		}
	}
}

func TestFewStringsAreReadAsManyAre(t *testing.T) {
	type tagged struct {
		List []string
		Map  map[string]string
	}
	r := rand.New(rand.NewPCG(7, 8))
	text := func() string {
		return `"` + []string{"", "a", "b", "é", `\n`, strings.Repeat("x", 40)}[r.IntN(1+r.IntN(6))] + strings.Repeat("y", r.IntN(20)) + `"`
	}
	for range 1000 {
		list, members := make([]string, r.IntN(11)), make([]string, r.IntN(1+r.IntN(19)))
		for i := range list {
			list[i] = text()
		}
		for i := range members {
			members[i] = text() + ":" + text()
		}
		data := []byte(`{"List":[` + strings.Join(list, ",") + `],"Map":{` + strings.Join(members, ",") + `}}`)
		opts := []godwit.Option{{}, godwit.ZeroCopy(), godwit.RejectDuplicateKeys(), godwit.NoSlabs()}[r.IntN(4):][:1]
		pair := testkit.Pair{Format: json.Format, Options: append(opts, godwit.MaxMemory(1+r.Int64N(4000)))}
		for _, input := range [][]byte{data, data[:r.IntN(len(data))]} {
			_, _ = pair.Unmarshal(t, input, func() any { return new(tagged) })
		}
	}
}
