package conformance_test

import (
	stdjson "encoding/json"
	"errors"
	"math"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/msgpack"
)

type day time.Time

// mebibytes has only the methods of encoding/json, and no exported field.
type mebibytes struct{ n int }

func (m mebibytes) MarshalJSON() ([]byte, error) { return []byte(`"` + strconv.Itoa(m.n) + `Mi"`), nil }

func (m *mebibytes) UnmarshalJSON(data []byte) (err error) {
	m.n, err = strconv.Atoi(strings.TrimSuffix(strings.Trim(string(data), `"`), "Mi"))
	return err
}

type Notation string

// quantity has the shape of Kubernetes' type of that name.
type quantity struct {
	mebibytes
	Notation
}

// anyJSON keeps any JSON.
type anyJSON struct{ text string }

func (v anyJSON) MarshalJSON() ([]byte, error) { return []byte(v.text), nil }

func (v *anyJSON) UnmarshalJSON(data []byte) error {
	v.text = string(data)
	return nil
}

// shown has the methods of encoding/json too, but its fields hold its value.
type shown struct {
	anyJSON
	A int
}

// packed has only the methods of tinylib/msgp.
type packed struct{ n byte }

func (p packed) MarshalMsg(dst []byte) ([]byte, error) { return append(dst, 0xcc, p.n), nil }

func (p *packed) UnmarshalMsg(data []byte) ([]byte, error) {
	if data[0] != 0xcc {
		return data, errors.New("no uint8")
	}
	p.n = data[1]
	return data[2:], nil
}

func TestATypeThatHidesItsFieldsKeepsItsValue(t *testing.T) {
	adapting := keyed.without(json.Format)
	const nested = `{"z":[1,-2,1.5,true,null,"a\"\\\u0001é"],"a":{"b":18446744073709551615}}`
	check(t, []behaviour{
		{name: "quantity", in: keyed, value: tt.Box[mebibytes]{V: mebibytes{512}}, doc: `{"V":"512Mi"}`},
		{name: "quantity with an embedded scalar", in: keyed, value: []quantity{{mebibytes: mebibytes{1}}}, doc: `["1Mi"]`},
		{name: "quantity as a key", in: tagged, value: map[mebibytes]int{{1}: 2}, doc: `{"1Mi":2}`},
		{name: "nested JSON", in: keyed, value: anyJSON{nested}, doc: nested},
		{name: "empty JSON", in: keyed, value: []anyJSON{{"{}"}, {"[]"}, {"null"}}, doc: `[{},[],null]`},
		{name: "canonical JSON", in: tagged, options: options{godwit.Canonical()}, value: anyJSON{`{"aa":1,"b":2}`}, doc: `{"b":2,"aa":1}`, oneWay: true},
		{name: "exported field", in: adapting, value: shown{A: 1}, doc: `{"A":1}`},
		{name: "not JSON", in: adapting, value: anyJSON{`{"a":1,}`}, fails: failure{godwit.ErrSyntax, "", "MarshalJSON"}},
		{name: "too many digits", in: adapting, value: anyJSON{"0.12345678901234567890123"}, fails: failure{godwit.ErrUnsupported, "", "64-bit"}},
		{name: "too deep", in: adapting, options: options{godwit.MaxDepth(3)}, value: []anyJSON{{"[[[1]]]"}}, fails: tooDeep},
		{name: "bytes for JSON", in: tagged, doc: `{"k":["x:00"]}`, into: to[anyJSON](), fails: failure{godwit.ErrType, "k[0]", "JSON"}},
		{name: "a method's error", in: adapting, doc: `{"other":1}`, into: to[quantity](), fails: failure{strconv.ErrSyntax, "", ""}},

		{name: "stored quantity", in: adapting, doc: `{"V":{}}`, want: tt.Box[mebibytes]{}},
		{name: "stored quantity as an array", in: adapting, doc: `{"V":[]}`, want: tt.Box[mebibytes]{}},
		{name: "stored embedded scalar", in: adapting, doc: `{"Notation":"SI"}`, want: quantity{Notation: "SI"}},
		{name: "stored msgp", in: formats{msgpack.Format}, doc: `[{}]`, want: []packed{{}}},
		{name: "stored day", in: adapting, doc: `{"V":{}}`, want: tt.Box[day]{}},
	})
	formats{msgpack.Format}.each(t, func(t *testing.T, s subject) {
		expectBytes(t, s.encoded(t, []packed{{7}}), []byte{0x91, 0xcc, 7})
		behaviour{want: []packed{{7}}}.checkDecoding(t, s, []byte{0x91, 0xcc, 7})
	})
	adapting.each(t, func(t *testing.T, s subject) {
		instant := time.Unix(1900000000, 5e8).UTC()
		data := s.encoded(t, tt.Box[*day]{V: new(day(instant))})
		expectBytes(t, data, s.encoded(t, tt.Box[time.Time]{V: instant}))
		var got tt.Box[day]
		must(t, s.unmarshal(data, &got))
		expect(t, time.Time(got.V), instant)
	})
}

func TestAJSONNumberIsANumberWhereThatGivesItsTextBack(t *testing.T) {
	type numbers = []stdjson.Number
	check(t, []behaviour{
		{name: "numbers", in: tagged, value: numbers{"12", "-1", "18446744073709551615", "0.1", "1e+21"}, doc: `[12,-1,18446744073709551615,0.1,1e21]`},
		{name: "strings", in: tagged, value: numbers{"1.0", "1e3", "012", "", "x", "0.10000000000000001"}, doc: `["1.0","1e3","012","","x","0.10000000000000001"]`},
		{name: "negative zero", value: numbers{"-0", "0"}},
		{name: "stored", in: tagged, doc: `["12"]`, want: numbers{"12"}},
		{name: "big", in: formats{cbor.Format}, doc: `[1267650600228229401496703205376]`, want: numbers{"1267650600228229401496703205376"}},
		{name: "no number", in: tagged, doc: `[true]`, into: to[numbers](), fails: failure{godwit.ErrType, "[0]", ""}},
	})
	tagged.each(t, func(t *testing.T, s subject) {
		failure{godwit.ErrType, "", "finite"}.check(t, s.unmarshal(s.encoded(t, math.NaN()), new(stdjson.Number)))
	})
}

func TestAStandardTimestampReadsIntoAStructThatEmbedsATime(t *testing.T) {
	type stamp struct{ time.Time }
	type outer struct{ stamp }
	type pointer struct{ *time.Time }
	instant := time.Unix(1900000000, 0).UTC()
	keyed.each(t, func(t *testing.T, s subject) {
		var got struct {
			A stamp
			B *outer
			C pointer
		}
		got.C.Time = new(time.Time) // for a promoted UnmarshalText
		must(t, s.unmarshal(s.encoded(t, map[string]time.Time{"A": instant, "B": instant, "C": instant}), &got))
		expect(t, []time.Time{got.A.Time, got.B.Time, *got.C.Time}, []time.Time{instant, instant, instant})
		if s.in(tagged) {
			written, err := instant.MarshalBinary()
			must(t, err)
			expectBytes(t, s.encoded(t, stamp{instant}), s.encoded(t, written))
		}
	})
}
