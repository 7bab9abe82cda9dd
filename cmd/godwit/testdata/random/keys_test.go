package random

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/compact"
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/msgpack"
	"github.com/godwit-codec/godwit/simple"
)

// A jumble writes what an any holds, with the entries of its maps now and then moved,
// dropped, repeated or renamed.
type jumble struct {
	v any
	g *testkit.Gen
}

func (j *jumble) UnmarshalSelf(*godwit.Decoder) error { return nil }

func (j *jumble) MarshalSelf(e *godwit.Encoder) error {
	v := reflect.ValueOf(j.v)
	if v.Kind() != reflect.Map {
		return e.Encode(j.v)
	}
	var entries [][2]any
	for key, value := range v.Seq2() {
		entries = append(entries, [2]any{key.Interface(), value.Interface()})
	}
	slices.SortFunc(entries, func(a, b [2]any) int { return strings.Compare(fmt.Sprint(a[0]), fmt.Sprint(b[0])) })
	for len(entries) > 0 && j.g.OneIn(2) {
		from, to := j.g.IntN(len(entries)), j.g.IntN(len(entries))
		switch name, isText := entries[from][0].(string); j.g.IntN(6) {
		case 0:
			entries = slices.Delete(entries, from, from+1)
		case 1:
			entries = slices.Insert(entries, to, entries[from])
		case 2:
			if isText {
				entries[from][0] = testkit.Pick(j.g, strings.ToUpper(name), "other")
			}
		default:
			entries = append(entries[from:], entries[:from]...)
		}
	}
	_ = e.BeginMap(len(entries))
	for _, entry := range entries {
		_ = e.Encode(entry[0])
		_ = e.Encode(&jumble{entry[1], j.g})
	}
	return e.EndMap()
}

var strict = []godwit.Option{godwit.RejectDuplicateKeys(), godwit.ValidateUTF8()}

func TestKeysInAnyOrder(t *testing.T) {
	for _, f := range []godwit.Format{json.Format, msgpack.Format, cbor.Format, simple.Format} {
		for _, typ := range testkit.TypesOf(Demanding{}, Collecting{}, Wide{}) {
			for seed := range uint64(300) {
				g := testkit.New(seed, testkit.Model{})
				var held any
				data, err := godwit.Marshal(f, g.Value(typ))
				if err != nil || godwit.Unmarshal(f, data, &held) != nil {
					continue
				}
				data, err = godwit.Marshal(f, &jumble{held, g})
				if err != nil {
					t.Fatal(err)
				}
				limit := godwit.MaxMemory(1 + g.Int64N(int64(8*len(data))))
				for _, opts := range [][]godwit.Option{nil, strict, {godwit.MatchCase(), godwit.RejectUnknownFields()}, {strict[0], limit}} {
					pair := testkit.Pair{Format: f, Options: opts}
					fresh := func() any { return reflect.New(typ).Interface() }
					_, _ = pair.Unmarshal(t, data, fresh)
					_, _ = pair.Unmarshal(t, data, func() any { return testkit.New(seed+1, g.Model).Value(typ) })
					pair.Stream(t, data, fresh)
				}
			}
		}
	}
}

// In compact, a list of pairs is written as a map is.
func TestRepeatedKeysInCompact(t *testing.T) {
	type entry struct{ Key, Value string }
	for _, entries := range [][]entry{{{"a", "1"}, {"b", "2"}}, {{"a", "1"}, {"b", "2"}, {"a", "3"}}, {{"\xff", "1"}}} {
		data, err := godwit.Marshal(compact.Format, entries)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = testkit.Pair{Format: compact.Format, Options: strict}.Unmarshal(t, data, func() any { return new(Labels) })
	}
}

func TestStrictOptionsKeepGeneratedCode(t *testing.T) {
	for _, f := range []godwit.Format{json.Format, msgpack.Format, cbor.Format, simple.Format, compact.Format} {
		p, err := core.Format(f).Profile(config.Option(strict[0]), config.Option(strict[1]))
		if err != nil {
			t.Fatal(err)
		}
		for _, typ := range testkit.TypesOf(Demanding{}, Wide{}, Labels{}) {
			if !core.EncoderOf(p.Encoding.Node(typ)).Generated || !core.DecoderOf(p.Decoding.Node(typ)).Generated {
				t.Errorf("%v: a %v uses the engine", f, typ)
			}
			for seed := range uint64(100) {
				testkit.Pair{Format: f, Options: strict}.Check(t, testkit.New(seed, testkit.ModelOf(f)), typ)
			}
		}
	}
}

func TestRecyclingAllocatesOnlyStrings(t *testing.T) {
	value := &Demanding{
		Name: "name", Labels: map[string]string{"a": "b"}, Ranks: map[int16]float64{1: 0.5}, Next: &Demanding{ID: 1},
		Parts: map[string]Part{"one": {B: new(1), Words: []string{"x", "y"}}, "two": {Words: make([]string, 20)}},
	}
	for _, f := range []godwit.Format{json.Format, msgpack.Format, cbor.Format, compact.Format} {
		c, target := godwit.MustFor[Demanding](f, godwit.Recycle()), new(Demanding)
		data, err := c.Marshal(value)
		decode := func() { err = errors.Join(err, c.Unmarshal(data, target)) }
		decode()
		decode()
		allocations := testing.AllocsPerRun(50, decode)
		if d := testkit.Diff(target, value, testkit.NilEmpty); err != nil || d != "" || allocations > 1 || !c.Generated() {
			t.Errorf("%v: %v allocations, error %v, value%s", f, allocations, err, d)
		}
	}
}
