package conformance_test

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/compact"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/kv"
	"github.com/godwit-codec/godwit/msgpack"
	"github.com/godwit-codec/godwit/simple"
)

type (
	formats []godwit.Format
	options = []godwit.Option
)

// The sets of formats that a behaviour may apply to.
var (
	tagged  = formats{msgpack.Format, cbor.Format, binc.Format, simple.Format}
	withExt = formats{msgpack.Format, binc.Format, simple.Format}
	text    = formats{json.Format, kv.Format}
	typed   = slices.Concat(tagged, formats{json.Format}) // each value says its kind
	keyed   = slices.Concat(tagged, text)                 // structs have keys
	binary  = slices.Concat(tagged, formats{compact.Format})
	all     = slices.Concat(binary, text)
)

func (fs formats) without(f godwit.Format) formats {
	return slices.DeleteFunc(slices.Clone(fs), func(g godwit.Format) bool { return g == f })
}

// A subject is one format on one back end, perhaps with more options.
type subject struct {
	format  godwit.Format
	backEnd string
	options options
}

// each runs test on every back end of every format in fs. The run on generated code
// is left out where none would serve, since it would only run the engine again.
func (fs formats) each(t *testing.T, test func(*testing.T, subject)) {
	t.Helper()
	for _, f := range fs {
		run := func(backEnd string, opts ...godwit.Option) {
			t.Run(f.String()+"/"+backEnd, func(t *testing.T) { test(t, subject{f, backEnd, opts}) })
		}
		run("reference", testkit.Reference())
		var w watcher
		run("engine", godwit.NoGenerated(), w.option())
		if w.sawGenerable(f) {
			run("generated")
		}
	}
}

func (s subject) with(more ...godwit.Option) subject {
	s.options = slices.Concat(s.options, more)
	return s
}

func (s subject) in(fs formats) bool { return slices.Contains(fs, s.format) }

func (s subject) marshal(v any) ([]byte, error) { return godwit.Marshal(s.format, v, s.options...) }

func (s subject) unmarshal(data []byte, v any) error {
	return godwit.Unmarshal(s.format, data, v, s.options...)
}

func (s subject) encoder(w io.Writer) *godwit.Encoder {
	return godwit.NewEncoder(s.format, w, s.options...)
}

func (s subject) decoder(r io.Reader) *godwit.Decoder {
	return godwit.NewDecoder(s.format, r, s.options...)
}

// encoded returns the encoding of v, without spare capacity.
func (s subject) encoded(t *testing.T, v any) []byte {
	t.Helper()
	data, err := s.marshal(v)
	must(t, err)
	return testkit.Exact(data)
}

// stream returns what an Encoder writes for values.
func (s subject) stream(t *testing.T, values ...any) []byte {
	t.Helper()
	var out bytes.Buffer
	e := s.encoder(&out)
	for _, v := range values {
		must(t, e.Encode(v))
	}
	return out.Bytes()
}

// loss is what a round trip in the format does not keep.
func (s subject) loss() testkit.Loss {
	if testkit.ModelOf(s.format).NilIsEmpty {
		return testkit.NilEmpty
	}
	return 0
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// measures skips a test that measures memory where instruments would add to that, and in
// the short runs that only repeat the default build on other machines.
func measures(t *testing.T) {
	if raceDetector || testing.Short() && !mem.Safe {
		t.Skip("measures memory")
	}
}

func expect(t *testing.T, got, want any) {
	t.Helper()
	if d := testkit.Diff(got, want, 0); d != "" {
		t.Errorf("value%s", d)
	}
}

func expectBytes(t *testing.T, got, want []byte) {
	t.Helper()
	if !bytes.Equal(got, want) {
		t.Errorf("\n got %s\nwant %s", testkit.Show(got), testkit.Show(want))
	}
}

// A failure is what an error must be.
type failure struct {
	cause error
	path  string // "*" for any
	words string // all that its text must hold, separated by "|"
}

func (want failure) check(t *testing.T, err error) {
	t.Helper()
	e, ok := errors.AsType[*godwit.Error](err)
	if !ok || !errors.Is(err, want.cause) {
		t.Errorf("got %T %v, want a *godwit.Error with the cause %q", err, err, want.cause)
		return
	}
	if want.path != "*" && e.Path != want.path {
		t.Errorf("got the path %q, want %q: %v", e.Path, want.path, err)
	}
	for words := range strings.SplitSeq(want.words, "|") {
		if !strings.Contains(err.Error(), words) {
			t.Errorf("the error lacks %q: %v", words, err)
		}
	}
}

// A behaviour is a row of a table. What it checks follows from the fields that it has:
//
//	value           comes back from a round trip, as want if that is set
//	value, doc      is also written as doc, where the format has keys
//	value, fails    cannot be encoded
//	doc, want       doc decodes to want, in a new target or in what into returns
//	doc, into, fails  doc cannot be decoded
type behaviour struct {
	name    string
	in      formats // by default all that can run the row
	options options

	value  any
	oneWay bool   // value is only written
	doc    string // see [document]
	into   func() any
	want   any
	fails  failure
}

// to returns a function that makes targets of type T.
func to[T any]() func() any { return func() any { return new(T) } }

// zeroLike returns a pointer to the zero value of v's type.
func zeroLike(v any) any { return reflect.New(reflect.TypeOf(v)).Interface() }

// pointerTo returns a pointer to a copy of v.
func pointerTo(v any) any {
	p := zeroLike(v)
	reflect.ValueOf(p).Elem().Set(reflect.ValueOf(v))
	return p
}

func check(t *testing.T, table []behaviour) {
	for _, b := range table {
		if b.in == nil && b.value != nil {
			b.in = all
		} else if b.in == nil {
			b.in = keyed
		}
		t.Run(b.name, func(t *testing.T) {
			b.in.each(t, func(t *testing.T, s subject) {
				if b.value != nil {
					b.checkEncoding(t, s.with(b.options...))
				} else {
					b.checkDecoding(t, s.with(b.options...), s.document(t, b.doc))
				}
			})
		})
	}
}

func (b behaviour) checkEncoding(t *testing.T, s subject) {
	if b.fails.cause != nil {
		_, err := s.marshal(pointerTo(b.value))
		b.fails.check(t, err)
		return
	}
	data := s.encoded(t, pointerTo(b.value))
	if b.doc != "" && s.in(keyed) {
		expectBytes(t, data, s.document(t, b.doc))
		expectBytes(t, s.encoded(t, b.value), data)
	}
	if b.want == nil {
		b.want = b.value
	}
	if !b.oneWay {
		b.checkDecoding(t, s, data)
	}
}

// checkDecoding decodes data from memory and from a stream.
func (b behaviour) checkDecoding(t *testing.T, s subject, data []byte) {
	if b.into == nil {
		b.into = func() any { return zeroLike(b.want) }
	}
	for how, decode := range map[string]func(any) error{
		"Unmarshal": func(v any) error { return s.unmarshal(data, v) },
		"Decode":    s.decoder(bytes.NewReader(data)).Decode,
	} {
		target := b.into()
		err := decode(target)
		if b.fails.cause != nil {
			b.fails.check(t, err)
		} else if err != nil {
			t.Errorf("%s of %s: %v", how, testkit.Show(data), err)
		} else if d := testkit.Diff(reflect.ValueOf(target).Elem().Interface(), b.want, s.loss()); d != "" {
			t.Errorf("%s of %s: value%s", how, testkit.Show(data), d)
		}
	}
}
