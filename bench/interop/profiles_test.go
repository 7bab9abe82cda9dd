package interop

import (
	"bytes"
	"errors"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	fxcbor "github.com/fxamacker/cbor/v2"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
)

// A profile is an option of Godwit's, and the modes of fxamacker/cbor that match it.
type profile struct {
	name    string
	option  godwit.Option
	writing fxcbor.EncOptions
	reading fxcbor.DecOptions
}

var (
	ctap2Profile = profile{"CTAP2", cbor.CTAP2(), fxcbor.CTAP2EncOptions(), fxcbor.DecOptions{
		DupMapKey: fxcbor.DupMapKeyEnforcedAPF, IndefLength: fxcbor.IndefLengthForbidden, TagsMd: fxcbor.TagsForbidden,
	}}
	// The peer has no mode for DAG-CBOR. These come nearest, for data without links.
	dagProfile = profile{"DAG", cbor.DAG(), fxcbor.EncOptions{
		Sort: fxcbor.SortLengthFirst, NaNConvert: fxcbor.NaNConvertReject, InfConvert: fxcbor.InfConvertReject,
		IndefLength: fxcbor.IndefLengthForbidden, TagsMd: fxcbor.TagsForbidden,
	}, fxcbor.DecOptions{
		DupMapKey: fxcbor.DupMapKeyEnforcedAPF, IndefLength: fxcbor.IndefLengthForbidden, TagsMd: fxcbor.TagsForbidden,
		NaN: fxcbor.NaNDecodeForbidden, Inf: fxcbor.InfDecodeForbidden, DefaultMapType: stringMapType,
	}}
	coreProfile = profile{"RequireCanonical", godwit.RequireCanonical(), fxcbor.CoreDetEncOptions(), fxcbor.DecOptions{
		IndefLength: fxcbor.IndefLengthForbidden,
	}}
)

// data returns a random value for an any. Unless it is to be wide, it has only
// strings for keys and only floats of 64 bits, as DAG-CBOR has.
func (g generator) data(depth int, wide bool) any {
	text := func() string { return strings.Repeat(pick(g, "a", "b", "é"), pick(g, 0, 1, 1, 2, 12, 23, 24, 256)) }
	number := func() int64 { return pick[int64](g, 1, -1) * (1<<g.IntN(63) - g.Int64N(3)) }
	switch choice := g.IntN(10); {
	case depth > 0 && choice < 2:
		list := make([]any, pick(g, 0, 1, 2, 5))
		for i := range list {
			list[i] = g.data(depth-1, wide)
		}
		return list
	case depth > 0 && choice < 6:
		entries := map[any]any{}
		for range g.IntN(6) {
			var key any = text()
			if wide {
				key = pick[any](g, key, key, number(), number(), true, 1.5)
			}
			entries[key] = g.data(depth-1, wide)
		}
		return entries
	case g.IntN(20) == 0:
		return pick[any](g, math.NaN(), math.Inf(1), new(big.Int).Lsh(big.NewInt(pick[int64](g, 1, -1)), 64))
	case wide && g.IntN(8) == 0:
		return pick[any](g, float32(1.5), float32(g.NormFloat64()), math.Copysign(0, -1))
	}
	return pick[any](g, nil, true, text(), []byte(text()), number(), g.Uint64(), 0.0, 1.5, 100000.0, g.NormFloat64(), math.Ldexp(1, g.IntN(200)-100))
}

func TestProfilesWriteThePeersBytes(t *testing.T) {
	for _, p := range []profile{ctap2Profile, dagProfile, coreProfile} {
		mode, written := must(p.writing.EncMode()), 0
		for seed := range 20 * seeds {
			v := newGenerator(seed, 0).data(3, p.name != "DAG")
			want, wantErr := mode.Marshal(v)
			got, err := godwit.Marshal(cbor.Format, v, godwit.Canonical(), p.option)
			if (err == nil) != (wantErr == nil) || !bytes.Equal(got, want) {
				t.Fatalf("%s, seed %d:\n got %x, %v\nwant %x, %v", p.name, seed, got, err, want, wantErr)
			}
			if err != nil {
				continue
			}
			written++
			if err := godwit.Unmarshal(cbor.Format, want, new(any), p.option); err != nil {
				t.Fatalf("%s, seed %d: %x: %v", p.name, seed, want, err)
			}
		}
		if written < 10*seeds {
			t.Errorf("%s: only %d values were written", p.name, written)
		}
	}
}

func TestCTAP2WritesRandomTypesAsThePeerDoes(t *testing.T) {
	mode := must(fxcbor.CTAP2EncOptions().EncMode())
	// The peer writes a time as bare seconds, and the zero one as null.
	times := godwit.Extension(func(t time.Time) (*int64, error) {
		if t.IsZero() {
			return nil, nil
		}
		return new(t.Unix()), nil
	}, nil)
	for seed := range 4 * seeds {
		g := newGenerator(seed, 0)
		v := reflect.New(g.typ(3))
		g.fill(v.Elem())
		got, err := godwit.Marshal(cbor.Format, v.Interface(), cbor.CTAP2(), times)
		if want := must(mode.Marshal(v.Interface())); !bytes.Equal(got, want) {
			t.Fatalf("seed %d, %v:\n got %x, %v\nwant %x", seed, v.Type(), got, err, want)
		}
	}
}

// input returns random CBOR in one of several styles, most often with a byte changed or added.
func (g generator) input() []byte {
	v := g.data(3, g.IntN(2) == 0)
	style := pick(g, godwit.Option{}, godwit.Canonical(), cbor.CTAP2(), cbor.CTAP2(), cbor.IndefiniteLength())
	data, err := godwit.Marshal(cbor.Format, v, style)
	if err != nil {
		data = must(godwit.Marshal(cbor.Format, v, godwit.Canonical()))
	}
	at, telling := g.IntN(len(data)), pick[byte](g, 0, 0x18, 0x5f, 0x61, 'b', 0x7f, 0x9f, 0xbf, 0xc1, 0xc2, 0xc6, 0xf0, 0xf7, 0xf9, 0xff)
	switch g.IntN(4) {
	case 0:
		data[at] = telling
	case 1:
		data[at] ^= 1 << g.IntN(8)
	case 2:
		data = slices.Insert(data, at, telling)
	}
	return data
}

func TestProfilesRefuseWhatThePeerRefuses(t *testing.T) {
	for _, p := range []profile{ctap2Profile, dagProfile, coreProfile} {
		mode, refused, taken := must(p.reading.DecMode()), 0, 0
		for seed := range 80 * seeds {
			data := newGenerator(seed, 0).input()
			theirs := mode.Unmarshal(data, new(any))
			err := godwit.Unmarshal(cbor.Format, data, new(any), p.option, godwit.ValidateUTF8())
			switch key, isKey := errors.AsType[*fxcbor.InvalidMapKeyTypeError](theirs); {
			case isKey && key.GoType == "big.Int": // a limit of the peer's maps, and no rule of the profile
			case theirs != nil && err == nil:
				t.Fatalf("%s, seed %d: %x is taken, and the peer says: %v", p.name, seed, data, theirs)
			case theirs != nil:
				refused++
			case err == nil:
				taken++
			}
		}
		if min(refused, taken) < 10*seeds {
			t.Errorf("%s: both refused %d inputs and took %d", p.name, refused, taken)
		}
	}
}

func TestSingleRulesRefuseJustWhatThePeersDo(t *testing.T) {
	for _, p := range []profile{
		{name: "RejectTags", option: cbor.RejectTags(), reading: fxcbor.DecOptions{TagsMd: fxcbor.TagsForbidden}},
		{name: "RejectIndefiniteLength", option: cbor.RejectIndefiniteLength(), reading: fxcbor.DecOptions{IndefLength: fxcbor.IndefLengthForbidden}},
	} {
		mode := must(p.reading.DecMode())
		for seed := range 80 * seeds {
			data := newGenerator(seed, 0).input()
			if err, theirs := godwit.Unmarshal(cbor.Format, data, new(godwit.Raw), p.option), mode.Wellformed(data); (err == nil) != (theirs == nil) {
				t.Fatalf("%s, seed %d: %x gives %v, and the peer says: %v", p.name, seed, data, err, theirs)
			}
		}
	}
}

func TestDiagnosesAreThePeers(t *testing.T) {
	for seed := range 20 * seeds {
		g := newGenerator(seed, 0)
		data := must(godwit.Marshal(cbor.Format, g.data(3, true), pick(g, godwit.Canonical(), cbor.IndefiniteLength())))
		if got, want := must(cbor.Diagnose(data)), must(fxcbor.Diagnose(data)); got != want {
			t.Fatalf("seed %d: %x\n got %s\nwant %s", seed, data, got, want)
		}
	}
}
