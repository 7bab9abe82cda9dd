package random

import (
	"bytes"
	"fmt"
	"reflect"
	"strconv"
	"testing"
	"testing/iotest"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/codec"
	"github.com/godwit-codec/godwit/compact"
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/dialect/gocodec"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/kv"
	"github.com/godwit-codec/godwit/msgpack"
	"github.com/godwit-codec/godwit/simple"
)

// A sample is one of the random types.
type sample struct {
	typ       reflect.Type
	serialize func(w compact.BinaryWriter, v any, opts ...godwit.Option) error
}

func sampleOf[T any]() sample {
	return sample{reflect.TypeFor[T](), func(w compact.BinaryWriter, v any, opts ...godwit.Option) error {
		serialize, err := compact.MakeSerializer[T](opts...)
		if err != nil {
			return err
		}
		return serialize(w, v.(*T))
	}}
}

// asText is an extension that loses the value, and so does not suit a map's keys.
func asText[T any]() godwit.Option {
	return godwit.Extension(func(T) (string, error) { return "extended", nil }, func(string) (zero T, _ error) { return zero, nil })
}

func asDigits[T ~int | ~int16 | ~uint8]() godwit.Option {
	return godwit.Extension(func(x T) (string, error) { return fmt.Sprint(x), nil }, func(text string) (T, error) {
		x, err := strconv.Atoi(text)
		return T(x), err
	})
}

var optionSets = [][]godwit.Option{
	nil, nil, nil, nil,
	{godwit.Canonical()},
	{godwit.StructAsArray(), godwit.NoSlabs()},
	{godwit.RejectUnknownFields(), godwit.MatchCase()},
	{godwit.RejectDuplicateKeys(), godwit.NilAsEmpty()},
	{godwit.ZeroCopy(), json.UnsortedMaps(), godwit.OmitEmpty()},
	{godwit.LargeSlabs(), cbor.TimeAsText(), compact.Fingerprint(), kv.FloatDigits(2)},
	{binc.Symbols(), cbor.IndefiniteLength(), json.Indented(" ", "\t"), json.NoHTMLEscape()},
	{godwit.ValidateUTF8(), json.LargeIntsAsStrings()},
	{godwit.ValidateUTF8(), godwit.RejectDuplicateKeys()},
	{godwit.ValidateUTF8(), godwit.Canonical()},
	{godwit.Recycle()},
	{godwit.MaxDepth(1)}, {godwit.MaxDepth(2)}, {godwit.MaxDepth(3)},
	{godwit.MaxMemory(400)},
	{asText[time.Time](), asDigits[testkit.Level](), asText[[]byte](), asText[*string]()},
	{asDigits[int](), asDigits[uint8](), asText[testkit.Names]()},
}

// eachSample runs check on every sample, enough of which must be generated under p.
func eachSample(t *testing.T, p *core.Profile, check func(t *testing.T, typ reflect.Type, seed uint64)) {
	generated := 0
	for i, s := range samples {
		if core.EncoderOf(p.Encoding.Node(s.typ)).Generated {
			generated++
		}
		t.Run(s.typ.Name(), func(t *testing.T) { check(t, s.typ, uint64(100*i)) })
	}
	if generated < len(samples)/4 {
		t.Errorf("only %d of %d types use generated code", generated, len(samples))
	}
}

func TestFormats(t *testing.T) {
	for _, f := range []godwit.Format{json.Format, cbor.Format, msgpack.Format, binc.Format, simple.Format, compact.Format, kv.Format} {
		t.Run(f.String(), func(t *testing.T) {
			eachSample(t, core.Format(f).Plain(), func(t *testing.T, typ reflect.Type, seed uint64) {
				for i, opts := range optionSets {
					testkit.Pair{Format: f, Options: opts}.Check(t, testkit.New(seed+uint64(i), testkit.ModelOf(f)), typ)
				}
				g := testkit.New(seed, testkit.ModelOf(f))
				for _, around := range []reflect.Type{reflect.PointerTo(typ), reflect.SliceOf(typ), reflect.SliceOf(reflect.PointerTo(typ))} {
					testkit.Pair{Format: f, Options: testkit.Pick(g, optionSets...)}.Check(t, g, around)
				}
			})
		})
	}
}

// The state under package codec can be told which back end to use, as its handles cannot.
func TestHandlesOfPackageCodec(t *testing.T) {
	generated := gocodec.NewLibrary[codec.Raw, codec.RawExt, codec.Selfer]()
	reference := gocodec.NewLibrary[codec.Raw, codec.RawExt, codec.Selfer]()
	reference.BackEnds = config.Reference
	for _, f := range []gocodec.Format{gocodec.JSON, gocodec.Msgpack} {
		t.Run(f.String(), func(t *testing.T) {
			zero := gocodec.Options{Library: generated, Format: f}
			sorted, newer, recursive := zero, zero, zero
			sorted.Encode.Canonical, newer.Flags, recursive.Encode.RecursiveEmptyCheck = true, gocodec.WriteExt|gocodec.NoFixedNum, true
			eachSample(t, zero.Profile(false), func(t *testing.T, typ reflect.Type, seed uint64) {
				for i, o := range []gocodec.Options{zero, zero, zero, zero, sorted, newer, recursive} {
					other := o
					other.Library = reference
					checkHandle(t, o, other, testkit.New(seed+uint64(i), testkit.ModelOf(json.Format)), typ)
				}
			})
		})
	}
}

// checkHandle compares values and bytes, and whether there is an error.
func checkHandle(t *testing.T, subject, reference gocodec.Options, g *testkit.Gen, typ reflect.Type) {
	v := g.Value(typ)
	encode := func(o gocodec.Options) (data []byte, err error) {
		e := gocodec.Encoder{Options: o}
		e.ResetBytes(&data)
		err = e.Encode(v)
		return data, err
	}
	got, gotErr := encode(subject)
	data, wantErr := encode(reference)
	if (gotErr == nil) != (wantErr == nil) || !sameBytes(got, data, v) {
		t.Fatalf("got %s, %v; want %s, %v", testkit.Show(got), gotErr, testkit.Show(data), wantErr)
	}
	seed := g.Uint64()
	for i := 0; wantErr == nil && i < 12; i++ {
		input := data
		if i >= 4 {
			input = g.Damage(data)
		}
		decode := func(o gocodec.Options) (any, error) {
			target, d := reflect.New(typ).Interface(), gocodec.Decoder{Options: o}
			if i&1 != 0 {
				target = testkit.New(seed, g.Model).Value(typ)
			}
			if i&2 != 0 {
				d.ResetStream(iotest.OneByteReader(bytes.NewReader(input)))
			} else {
				d.ResetBytes(input)
			}
			return target, d.Decode(target)
		}
		got, gotErr := decode(subject)
		want, wantErr := decode(reference)
		if diff := testkit.Diff(got, want, 0); (gotErr == nil) != (wantErr == nil) || gotErr == nil && diff != "" {
			t.Fatalf("case %d: %s: got error %v, want %v\ninput %s", i, diff, gotErr, wantErr, testkit.Show(input))
		}
	}
}

func TestBinaryWriterGetsTheSameCalls(t *testing.T) {
	for i, s := range samples {
		for j, opts := range optionSets {
			v := testkit.New(uint64(100*i+j), testkit.ModelOf(compact.Format)).Value(s.typ)
			var got, want compact.Writer
			gotErr := s.serialize(struct{ compact.BinaryWriter }{&got}, v, opts...)
			wantErr := s.serialize(struct{ compact.BinaryWriter }{&want}, v, append(opts[:len(opts):len(opts)], testkit.Reference())...)
			if (gotErr == nil) != (wantErr == nil) || gotErr == nil && !sameBytes(got.Buf, want.Buf, v) ||
				!hasMap(reflect.ValueOf(v)) && testkit.DiffErrors(gotErr, wantErr) != "" {
				t.Errorf("%v, options %d: got %x, %v; want %x, %v", s.typ, j, got.Buf, gotErr, want.Buf, wantErr)
			}
		}
	}
}

// sameBytes compares two encodings of v, in any order if a map leaves that free.
func sameBytes(a, b []byte, v any) bool {
	return bytes.Equal(a, b) || hasMap(reflect.ValueOf(v)) && histogram(a) == histogram(b)
}

func histogram(data []byte) (counts [256]int) {
	for _, c := range data {
		counts[c]++
	}
	return counts
}

// hasMap reports whether v holds a map whose order matters.
func hasMap(v reflect.Value) bool {
	var parts []reflect.Value
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		parts = append(parts, v.Elem())
	case reflect.Map, reflect.Slice, reflect.Array:
		for _, part := range v.Seq2() {
			parts = append(parts, part)
		}
	case reflect.Struct:
		for _, part := range v.Fields() {
			parts = append(parts, part)
		}
	}
	for _, part := range parts {
		if hasMap(part) {
			return true
		}
	}
	return v.Kind() == reflect.Map && v.Len() > 1
}
