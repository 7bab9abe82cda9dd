//go:build go1.27 && goexperiment.jsonv2 && !godwit.safe

package jsonv2

import (
	"bytes"
	jsonv1 "encoding/json"
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"errors"
	"flag"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/godwit-codec/godwit/dropin/json/v2"
	"github.com/godwit-codec/godwit/internal/dialect/jsonv2"
	"github.com/godwit-codec/godwit/internal/testkit"
)

var seeds = flag.Uint64("seeds", 5000, "how many random types to try")

var options = []func(bool) json.Options{
	json.FormatNilMapAsNull, json.FormatNilSliceAsNull, json.OmitZeroStructFields, json.StringifyNumbers,
	json.MatchCaseInsensitiveNames, json.RejectUnknownMembers, jsonv1.FormatDurationAsNano, jsontext.EscapeForHTML,
	jsontext.EscapeForJS, jsontext.AllowDuplicateNames, jsontext.AllowInvalidUTF8, jsontext.Multiline, jsontext.SpaceAfterComma,
	jsonv1.OmitEmptyWithLegacySemantics,
	func(bool) json.Options { return jsontext.WithIndent("  ") },
	func(bool) json.Options { return jsontext.WithIndentPrefix("\t") },
	func(bool) json.Options { return json.DefaultOptionsV2() },
}

func (g generator) options() (opts []json.Options) {
	for range max(0, g.IntN(5)-1) {
		opts = append(opts, testkit.Pick(g.Gen, options...)(!g.OneIn(6)))
	}
	if g.OneIn(10) {
		return []json.Options{json.JoinOptions(opts...)}
	}
	return opts
}

// An outcome is all that a caller can see of a call.
type outcome struct {
	result any
	err    error
	calls  []string
}

func outcomeOf(call func() (any, error)) outcome {
	calls = nil
	result, err := call()
	return outcome{result, err, calls}
}

// A tally counts the calls that succeed, and those of them in which nothing is handed over.
type tally struct{ succeeded, byEngine int }

// compare fails t unless ours does what theirs does.
func (c *tally) compare(t *testing.T, ours, theirs func() (any, error), about ...any) {
	t.Helper()
	handedOver := false
	jsonv2.OnHandOver = func() { handedOver = true }
	got, want := outcomeOf(ours), outcomeOf(theirs)
	if got.err == nil {
		c.succeeded++
		if !handedOver {
			c.byEngine++
		}
	}
	difference := testkit.Diff(got.result, want.result, 0)
	if difference != "" || !reflect.DeepEqual(got.err, want.err) || !slices.Equal(got.calls, want.calls) {
		t.Fatalf("%+v\n%s\ngot  %.600s\n\t%#v: %[4]v\n\t%.300q\nwant %.600s\n\t%#v: %[7]v\n\t%.300q", about, difference,
			fmt.Sprintf("%+v", got.result), got.err, got.calls, fmt.Sprintf("%+v", want.result), want.err, want.calls)
	}
}

func (c *tally) needsMostByEngine(t *testing.T) {
	t.Logf("the engine alone served %d of the %d calls that succeeded", c.byEngine, c.succeeded)
	if 2*c.byEngine < c.succeeded {
		t.Error("that is too few")
	}
}

func (c *tally) compareMarshal(t *testing.T, v any, opts []json.Options, unordered bool, about ...any) {
	t.Helper()
	by := func(marshal func(any, ...json.Options) ([]byte, error)) func() (any, error) {
		return func() (any, error) {
			data, err := marshal(v, opts...)
			if unordered { // the keys of a map have their methods called in any order
				slices.Sort(calls)
			}
			return string(data), err
		}
	}
	c.compare(t, by(json.Marshal), by(std.Marshal), about...)
}

func TestEncodingAgrees(t *testing.T) {
	var c tally
	for seed := range *seeds {
		g := generator{Gen: testkit.New(seed, testkit.Model{})}
		typ := g.typ(3)
		for range 4 {
			v, opts, most := reflect.New(typ), g.options(), 1
			g.faulty = g.OneIn(2)
			if g.OneIn(3) {
				opts, most = append(opts, json.Deterministic(true)), 4
			}
			g.fill(v.Elem(), 5, most)
			c.compareMarshal(t, testkit.Pick(g.Gen, v, v.Elem()).Interface(), opts, most > 1, seed, typ, opts)
		}
	}
	c.needsMostByEngine(t)
}

var (
	tokens       = regexp.MustCompile(`"(\\.|[^"\\])*"|[-\w.+]+|\[\]|\{\}`)
	members      = regexp.MustCompile(`"\w+":("\w*"|[-\w.]+)`)
	replacements = append([]string{`"F0"`, `"f_1"`, `"FIRSTNAME"`, `"\u0046\u0031"`, `-0`, `"-0"`, `"01"`, `1e2`, `1.0`, `1e999`, `300`, `"1"`, `true`, `null`, `null`,
		`"AQID"`, `"AQ\nID"`, `"AQ\/D"`, `"AQ=="`, `"\ud800"`, `"2020-01-01T1:00:00Z"`, `"2020-01-01T01:00:00+24:00"`, `"unsupported"`, `[1,2,3]`}, values...)
)

// alter returns data as it is, with other tokens or members, or damaged.
func (g generator) alter(data []byte) []byte {
	sometimes := func(re *regexp.Regexp, change func(string) string) []byte {
		odds := 1 + len(re.FindAll(data, -1))
		return []byte(re.ReplaceAllStringFunc(string(data), func(s string) string {
			if g.OneIn(odds) {
				return change(s)
			}
			return s
		}))
	}
	switch g.IntN(8) {
	case 0:
		return g.Damage(data)
	case 1, 2, 3:
		return sometimes(tokens, func(string) string { return testkit.Pick(g.Gen, replacements...) })
	case 4:
		return sometimes(members, func(s string) string {
			return s + "," + testkit.Pick(g.Gen, s, strings.ToLower(s), `"x":`+testkit.Pick(g.Gen, replacements...))
		})
	}
	return data
}

func TestDecodingAgrees(t *testing.T) {
	var c tally
	for seed := range *seeds {
		g := generator{Gen: testkit.New(seed, testkit.Model{})}
		typ := g.typ(3)
		for range 6 {
			v, opts := reflect.New(typ), g.options()
			g.fill(v.Elem(), 5, 3)
			data, _ := std.Marshal(v.Interface(), append(slices.Clip(opts), json.Deterministic(true))...)
			data = testkit.Exact(g.alter(data))
			oldSeed, oldDepth := g.Uint64(), max(0, g.IntN(8)-4)
			// The standard's error for a bad escape quotes as much as it happens to have read.
			streams := g.OneIn(5) && !bytes.Contains(data, []byte(`\u`))
			by := func(unmarshal func([]byte, any, ...json.Options) error, read func(io.Reader, any, ...json.Options) error) func() (any, error) {
				return func() (any, error) {
					target := reflect.New(typ)
					generator{Gen: testkit.New(oldSeed, testkit.Model{})}.fill(target.Elem(), oldDepth, 1)
					if streams {
						return target.Interface(), read(iotest.OneByteReader(bytes.NewReader(data)), target.Interface(), opts...)
					}
					return target.Interface(), unmarshal(data, target.Interface(), opts...)
				}
			}
			c.compare(t, by(json.Unmarshal, json.UnmarshalRead), by(std.Unmarshal, std.UnmarshalRead), seed, typ, opts, oldDepth, streams, string(data))
		}
	}
	c.needsMostByEngine(t)
}

func TestUnusualValuesAgree(t *testing.T) {
	deep, cycle := &chain{}, &chain{Word: "a"}
	cycle.Next = cycle
	for range 400 {
		deep = &chain{Word: "a", Next: deep}
	}
	loop := map[word]any{}
	loop["a"] = loop
	many := slices.Repeat([]any{word("a"), struct{ M map[float64]int }{}}, 3000)
	for i, v := range []any{
		nil, (*int)(nil), deep, cycle, loop, map[word]int{"a": 1, "A": 1}, many, append(many, time.Second), append(many, []any{1i}),
		[]any{word("a"), map[string]int{"\xff": 1}}, []any{word("a"), jsontext.Value(strings.Repeat("[", 10000) + strings.Repeat("]", 10000))},
	} {
		for _, opts := range [][]json.Options{nil, {json.Deterministic(true)}, {json.Deterministic(true), jsontext.AllowDuplicateNames(true)}} {
			new(tally).compareMarshal(t, v, opts, true, i, opts)
		}
	}
}

func TestACycleWithNoDepthIsAnError(t *testing.T) {
	var v any
	v = &v
	if _, err := json.Marshal(v); err == nil {
		t.Error("got no error")
	}
}

type failingWriter struct{}

func (failingWriter) Write([]byte) (int, error) { return 0, errRefused }

func TestStreamsFailAlike(t *testing.T) {
	if got, want := json.MarshalWrite(failingWriter{}, 1), std.MarshalWrite(failingWriter{}, 1); !reflect.DeepEqual(got, want) {
		t.Errorf("writing: got %v, want %v", got, want)
	}
	for _, text := range []string{"", "[1,", "[1]", "[1] ", "[1]x", "[x"} {
		by := func(read func(io.Reader, any, ...json.Options) error) func() (any, error) {
			return func() (any, error) {
				v := new([]int)
				return v, read(io.MultiReader(strings.NewReader(text), iotest.ErrReader(errors.ErrUnsupported)), v)
			}
		}
		new(tally).compare(t, by(json.UnmarshalRead), by(std.UnmarshalRead), text)
	}
}
