package json_test

import (
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/json"
)

// keyed returns a value with nested objects, whose keys have several spellings, and
// reports whether one of them has a key twice.
func (d dice) keyed(depth int) (text string, repeats bool) {
	if depth == 0 {
		return pick(d, []string{`1`, `"a"`, `"{\"a\":"`, `"}"`, `[]`, `{}`}), false
	}
	spellings := [][]string{{`a`, `\u0061`}, {`A`}, {``}, {`\"`, `\u0022`}, {`é`, `\u00e9`}, {"\xff", `\ud800`, "\ufffd"}, {`}`}, {`b`}}
	var items []string
	isObject, used := !d.OneIn(3), map[int]bool{}
	for range d.IntN(4) {
		item, inner := d.keyed(d.IntN(depth))
		if key := d.IntN(len(spellings)); isObject {
			item = `"` + pick(d, spellings[key]) + pick(d, []string{`":`, `" : `}) + item
			inner, used[key] = inner || used[key], true
		}
		items, repeats = append(items, item), repeats || inner
	}
	if isObject {
		return "{" + strings.Join(items, ",") + "}", repeats
	}
	return "[" + strings.Join(items, ",") + "]", repeats
}

func TestDuplicateKeysAreFoundInWhatIsNotDecoded(t *testing.T) {
	targets := typesOf(struct{}{}, map[string]godwit.Raw{}, map[string]json.RawMessage{}, map[string][0]int{}, map[string]Size{}, map[string]any{}, godwit.Raw{})
	for seed := range uint64(300) {
		value, repeats := newDice(seed).keyed(4)
		text := `{"v":[` + value + `]}`
		for _, typ := range targets {
			for _, opts := range [][]godwit.Option{{godwit.RejectDuplicateKeys()}, {godwit.RejectDuplicateKeys(), reference}} {
				in := godwit.NewDecoder(json.Format, strings.NewReader(text+" 7"), opts...)
				for route, err := range []error{
					godwit.Unmarshal(json.Format, []byte(text), reflect.New(typ).Interface(), opts...), in.Decode(reflect.New(typ).Interface()),
				} {
					if (err != nil) != repeats || errors.Is(err, godwit.ErrDuplicateKey) != repeats {
						t.Fatalf("%s into %v by route %d: got %v", text, typ, route, err)
					}
				}
				var last int
				if err := in.Decode(&last); err != nil || last != 7 {
					t.Fatalf("after %s into %v, the stream gives %d, %v", text, typ, last, err)
				}
			}
		}
	}
}

func allocatedBy(data []byte, typ reflect.Type, opts []godwit.Option) (uint64, error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := godwit.Unmarshal(json.Format, data, reflect.New(typ).Interface(), opts...)
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc, err
}

func TestAllocationStaysWithinTwiceMaxMemory(t *testing.T) {
	const limit = 64 << 10
	many := func(format string, n int) string {
		items := make([]string, n)
		for i := range items {
			items[i] = strings.ReplaceAll(format, "#", fmt.Sprint(i))
		}
		return strings.Join(items, ",")
	}
	long, digits := strings.Repeat("x", 8*limit), strings.Repeat("1", 8*limit)
	texts := []string{
		`{"` + long + `":1}`, `{"\n` + long + `":1}`, `{"` + long + `":?}`, `{"V":{"\n` + long + `":1}}`, `{"` + digits + `":1}`,
		`{"V":"\n` + long + `"}`, `{"V":"` + long + `"}`, `{"V":"` + digits + `"}`, `{"V":"` + strings.Repeat("\xff", limit*3/4) + `"}`,
		`{"V":[` + many(`"#"`, 8000) + `]}`, `{"V":[` + many(`{"a":#}`, 8000) + `]}`, `{"V":` + digits + `}`, `{"V":0.` + digits + `}`, `{"V":"\"` + long + `\""}`,
		`{` + many(`"#":1`, 8000) + `}`, `{"V":{` + many(`"#":1`, 8000) + `}}`, `{` + many(`"#`+long[:500]+`":1`, 800) + `}`,
		`{` + many(`"V":"2020-01-02T03:04:05+05:30"`, 4000) + `}`, `{` + many(`"V":true`, 4000) + `}`, `{` + many(`"V":1.5`, 4000) + `}`,
	}
	targets := typesOf(struct{}{}, map[string]int{}, map[int]int{}, map[string]any{}, struct{ V time.Time }{}, struct{ V string }{}, struct{ V int }{},
		struct{ V float64 }{}, struct{ V []byte }{}, struct{ V json.RawMessage }{}, struct{ V json.Number }{}, struct{ V big.Int }{}, struct{ V chan int }{}, new(any), struct{ V []any }{},
		struct {
			V string `json:",string"`
		}{})
	for choice, opts := range [][]godwit.Option{nil, {reference}, {godwit.RejectDuplicateKeys(), godwit.ValidateUTF8()}, {godwit.RejectUnknownFields()}} {
		opts = append(opts, godwit.MaxMemory(limit))
		for _, text := range texts {
			data := []byte(text)
			for _, typ := range targets {
				used, err := allocatedBy(data, typ, opts)
				if used > 2*limit { // perhaps on compiling the type; try again with empty pools
					runtime.GC()
					runtime.GC()
					used, err = allocatedBy(data, typ, opts)
				}
				if used > 2*limit {
					t.Errorf("options %d, %.12q into %v: %d bytes, %.40v", choice, text, typ, used, err)
				}
			}
		}
	}
}
