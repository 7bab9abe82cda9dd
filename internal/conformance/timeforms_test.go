package conformance_test

import (
	"errors"
	"reflect"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/codec"
	"github.com/godwit-codec/godwit/compact"
	dropin "github.com/godwit-codec/godwit/dropin/json"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/json"
)

// withTag returns a struct whose one field, At, has the given tag and value.
func withTag(key, tag string, value any) any {
	field := reflect.StructField{Name: "At", Type: reflect.TypeOf(value), Tag: reflect.StructTag(key + ":" + strconv.Quote(tag))}
	v := reflect.New(reflect.StructOf([]reflect.StructField{field})).Elem()
	v.Field(0).Set(reflect.ValueOf(value))
	return v.Interface()
}

func inForm(form string, value any) any { return withTag("godwit", ",time:"+form, value) }

var (
	moment      = time.Unix(1900000000, 123456789).UTC()
	wholeSecond = moment.Truncate(time.Second)
	midnight    = time.Date(2030, 3, 17, 0, 0, 0, 0, time.UTC)
)

func lease() tt.Lease {
	return tt.Lease{
		Start: moment.Truncate(time.Millisecond), End: &midnight, Term: 90 * time.Minute, Renewed: []time.Time{wholeSecond, midnight},
		Grace: map[string][]time.Duration{"rent": {-time.Microsecond}}, Visits: []time.Time{wholeSecond}, Notice: 5,
	}
}

func TestEachFormOfATimeField(t *testing.T) {
	zoned := moment.In(time.FixedZone("", 19800))
	row := func(form string, value any, doc string, want any) behaviour {
		return behaviour{name: form, value: inForm(form, value), doc: `{"At":` + doc + `}`, want: inForm(form, want)}
	}
	check(t, []behaviour{
		row("unix", zoned, `1900000000`, wholeSecond),
		row("unixmilli", time.Unix(-2, 999999999), `-1001`, time.UnixMilli(-1001).UTC()),
		row("unixmicro", moment, `1900000000123456`, moment.Truncate(time.Microsecond)),
		row("unixnano", moment, `1900000000123456789`, moment),
		row("rfc3339", zoned, `"2030-03-17T23:16:40.123456789+05:30"`, zoned),
		row("date", zoned, `"2030-03-17"`, midnight),
		row("date", zoned.Add(time.Hour), `"2030-03-18"`, midnight.AddDate(0, 0, 1)),
		row("'Mon, 02 Jan 2006, 15:04:05 -0700'", zoned, `"Sun, 17 Mar 2030, 23:16:40 +0530"`, zoned.Truncate(time.Second)),
		row("'2 Jan '06',omitempty", moment, `"17 Mar '30"`, midnight),
		row("'2006-01-02,toarray,keyasint,x'", moment, `"2030-03-17,toarray,keyasint,x"`, midnight),
		row("text", -61500*time.Millisecond, `"-1m1.5s"`, -61500*time.Millisecond),
		row("text", time.Duration(-1<<63), `"-2562047h47m16.854775808s"`, time.Duration(-1<<63)),
		row("text,string", time.Second, `"1s"`, time.Second),
	})
}

type dates []time.Time

func TestAFormReachesThroughContainersAndNoFurther(t *testing.T) {
	const doc = `{"start":1900000000123,"end":"2030-03-17","term":"1h30m0s","renewed":[1900000000,1899936000],` +
		`"grace":{"rent":["-1µs"]},"visits":["t:1900000000"],"notice":5}`
	pointer := &wholeSecond
	check(t, []behaviour{
		{name: "beside plain fields", value: lease(), doc: doc},
		{name: "omitted", value: tt.Lease{}, doc: `{}`, in: typed},
		{name: "nil", value: inForm("unix", (*time.Time)(nil)), doc: `{"At":null}`},
		{name: "pointers", value: inForm("unix", &pointer), doc: `{"At":1900000000}`},
		{name: "array", value: inForm("unix", [2]*time.Time{pointer, nil}), doc: `{"At":[1900000000,null]}`},
		{name: "named slice", value: inForm("date", dates{midnight}), doc: `{"At":["2030-03-17"]}`},
		{name: "iterator", in: typed, oneWay: true, value: inForm("date", slices.Values(dates{midnight}))},
		{name: "not keys", in: text, value: inForm("unix", map[time.Time]time.Time{midnight: wholeSecond}), doc: `{"At":{"2030-03-17T00:00:00Z":1900000000}}`},
		{name: "unknown keys", in: keyed, value: inForm("unix,unknown", map[string]time.Time{"born": wholeSecond}), doc: `{"born":1900000000}`},
		{name: "before TimeAs", options: options{godwit.TimeAs(godwit.TimeUnixNano)}, value: inForm("date", midnight), doc: `{"At":"2030-03-17"}`},
		{name: "recycled", options: options{godwit.Recycle()}, doc: doc, want: lease(), into: func() any {
			return &tt.Lease{End: new(time.Time), Renewed: make([]time.Time, 5), Grace: map[string][]time.Duration{"old": {1}}}
		}},
		{name: "null leaves it", doc: `{"start":null}`, into: func() any { return &tt.Lease{Start: midnight} }, want: tt.Lease{Start: midnight}},
		{name: "the format's own time is read", in: tagged, doc: `{"start":"t:1900000000","end":"t:1899936000"}`, want: tt.Lease{Start: wholeSecond, End: &midnight}},
	})
}

func TestBadValuesOfAForm(t *testing.T) {
	check(t, []behaviour{
		{name: "beyond unixnano", value: inForm("unixnano", []time.Time{{}}), fails: failure{godwit.ErrOverflow, "At[0]", "year 1"}},
		{name: "beyond a layout", value: inForm("date", midnight.AddDate(8000, 0, 0)), fails: failure{godwit.ErrOverflow, "At", "year 10030"}},
		{name: "beyond time.Time", doc: `{"renewed":[9223372036854775807]}`, into: to[tt.Lease](), fails: failure{godwit.ErrOverflow, "renewed[0]", "offset"}},
		{name: "number for text", in: typed, doc: `{"term":5}`, into: to[tt.Lease](), fails: failure{godwit.ErrType, "term", "offset"}},
		{name: "text for a number", in: typed, doc: `{"start":"2030-03-17T00:00:00Z"}`, into: to[tt.Lease](), fails: failure{godwit.ErrType, "start", "offset"}},
	})
	keyed.each(t, func(t *testing.T, s subject) {
		err := s.unmarshal(s.document(t, `{"end":"2030-02-30"}`), new(tt.Lease))
		cause, _ := errors.AsType[*time.ParseError](err)
		failure{cause, "end", "day out of range|offset"}.check(t, err)
		err = s.unmarshal(s.document(t, `{"grace":{"a":["5 minutes"]}}`), new(tt.Lease))
		failure{errors.Unwrap(err), "grace.a[0]", "is no duration|offset"}.check(t, err)
	})
}

func TestExactKindsHoldsAFormToItself(t *testing.T) {
	const loose = `{"At":"2030-03-17T7:46:40,5Z"}`
	keyed.each(t, func(t *testing.T, s subject) {
		for _, c := range []struct {
			subject
			like any
		}{{s, inForm("rfc3339", moment)}, {s.with(godwit.TimeAs(godwit.TimeRFC3339)), withTag("godwit", "", moment)}} {
			strict := c.with(godwit.Strict())
			must(t, c.unmarshal(s.document(t, loose), zeroLike(c.like)), strict.unmarshal(c.encoded(t, c.like), zeroLike(c.like)))
			err := strict.unmarshal(s.document(t, loose), zeroLike(c.like))
			failure{errors.Unwrap(err), "At", "grammar of RFC 3339"}.check(t, err)
		}
	})
	strict := options{godwit.Strict()}
	check(t, []behaviour{
		{name: "its own output", options: strict, value: lease()},
		{name: "the format's own time", in: tagged, options: strict, doc: `{"start":"t:1"}`, into: to[tt.Lease](), fails: failure{godwit.ErrType, "start", ""}},
		{name: "nil", options: strict, doc: `{"start":null}`, into: to[tt.Lease](), fails: failure{godwit.ErrType, "start", ""}},
	})
}

type (
	endless []endless
	looped  struct {
		Next *looped `godwit:",time:unix"`
	}
	hookedTimes []time.Time
	wholeForm   struct {
		_  struct{} `godwit:",time:unix"`
		At time.Time
	}
	embeddedForm struct {
		tt.Event `godwit:",time:unix"`
	}
	unknownForm struct {
		At []time.Time `godwit:",time:unixmili"`
	}
)

func (hookedTimes) MarshalText() ([]byte, error) { return nil, nil }
func (*hookedTimes) UnmarshalText([]byte) error  { return nil }

func TestAFormThatDoesNotSuitItsFieldIsRefused(t *testing.T) {
	type defined time.Time
	refused := func(name string, v any, path, words string) behaviour {
		return behaviour{name: name, value: v, fails: failure{godwit.ErrUnsupported, path, words}}
	}
	check(t, []behaviour{
		refused("unknown", inForm("iso", midnight), "At", "time:iso is no form|unixmilli"),
		refused("empty", inForm("", midnight), "At", "is no form"),
		refused("two", inForm("unix,time:date", midnight), "At", "is no form"),
		refused("no quotes", inForm("2006-01-02", midnight), "At", "is no form|'2006-01-02"),
		refused("one quote", inForm("'2006,omitempty", midnight), "At", "is no form"),
		refused("not a layout of Go's", inForm("'YYYY-MM-DD'", midnight), "At", "is no form"),
		refused("integer", inForm("unix", int64(1)), "At", "time:unix is for a time.Time"),
		refused("duration", inForm("unix", time.Second), "At", "is for a time.Time"),
		refused("time", inForm("text", midnight), "At", "time:text is for a time.Duration"),
		refused("defined type", inForm("unix", defined(midnight)), "At", "is for a time.Time"),
		refused("bytes", inForm("unix", []byte{1}), "At", "is for a time.Time"),
		refused("hook", inForm("unix", hookedTimes{midnight}), "At", "is for a time.Time"),
		refused("struct that holds itself", looped{Next: new(looped)}, "Next", "is for a time.Time"),
		refused("marker", wholeForm{}, "", "is for one field"),
		refused("embedded", embeddedForm{}, "Event", "is for a time.Time"),
	})
	for _, f := range all {
		_, err := godwit.For[unknownForm](f)
		failure{godwit.ErrUnsupported, "At", "time:unixmili is no form"}.check(t, err)
		_, err = godwit.For[struct {
			At endless `godwit:",time:unix"`
		}](f)
		failure{godwit.ErrUnsupported, "At", "is for a time.Time"}.check(t, err)
	}
}

func TestOnlyGodwitsOwnTagHasForms(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		plain := s.encoded(t, withTag("other", "", wholeSecond))
		for _, key := range []string{"json", "codec", "cbor", "msgpack", "map"} {
			expectBytes(t, s.encoded(t, withTag(key, ",time:unix,time:nonsense", wholeSecond)), plain)
		}
		expectBytes(t, s.encoded(t, withTag("godwit", ",unix,date,rfc3339", wholeSecond)), plain)
	})
	const want = `{"At":"2030-03-17T17:46:40Z"}`
	got, err := dropin.Marshal(inForm("unix", wholeSecond))
	must(t, err)
	expect(t, string(got), want)
	var h codec.JsonHandle
	h.TypeInfos = codec.NewTypeInfos([]string{"godwit"})
	must(t, codec.NewEncoderBytes(&got, &h).Encode(inForm("unix", wholeSecond)))
	expect(t, string(got), want)
}

func TestTheStandardFunctionsOfJSONReportAForm(t *testing.T) {
	_, err := json.Marshal(inForm("iso", midnight))
	failure{godwit.ErrUnsupported, "At", "is no form"}.check(t, err)
	_, err = json.Marshal(inForm("unixnano", time.Time{}))
	failure{godwit.ErrOverflow, "At", "year 1"}.check(t, err)
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal([]byte(`{"start":"x"}`), new(tt.Lease)))
	if !ok || wrong.Field != "start" {
		t.Errorf("got %v, want an UnmarshalTypeError for start", wrong)
	}
}

func TestAUnixFieldReadsTheTaggedTimesOfCBOR(t *testing.T) {
	formats{cbor.Format}.each(t, func(t *testing.T, s subject) {
		var got tt.Lease
		must(t, s.unmarshal(s.encoded(t, map[string]any{"start": cbor.Tag{Number: 1, Content: 1900000000}}), &got))
		expect(t, got.Start, wholeSecond)
		err := s.with(godwit.TimeAs(godwit.TimeUnix)).unmarshal(s.encoded(t, wholeSecond), &got.Start)
		failure{godwit.ErrType, "", ""}.check(t, err)
	})
}

func TestFingerprintsTellFormsApart(t *testing.T) {
	seen := map[string]any{}
	for _, v := range []any{
		inForm("unix", midnight), inForm("unixmilli", midnight), inForm("unixmicro", midnight), inForm("unixnano", midnight), inForm("rfc3339", midnight),
		inForm("date", midnight), inForm("'2006-02-01'", midnight), inForm("text", time.Second),
		withTag("godwit", "", midnight), withTag("godwit", "", time.Second), withTag("godwit", "", ""),
	} {
		data, err := godwit.Marshal(compact.Format, v, compact.Fingerprint())
		must(t, err)
		if other, taken := seen[string(data[:8])]; taken {
			t.Errorf("%T and %T have one fingerprint", v, other)
		}
		seen[string(data[:8])] = v
	}
	data, err := godwit.Marshal(compact.Format, inForm("date", midnight), compact.Fingerprint())
	must(t, err, godwit.Unmarshal(compact.Format, data, zeroLike(inForm("'2006-01-02'", midnight)), compact.Fingerprint()))
}

func TestASinkOfYourOwnGetsTheForms(t *testing.T) {
	formats{compact.Format}.each(t, func(t *testing.T, s subject) {
		serialize, err := compact.MakeSerializer[tt.Lease](s.options...)
		must(t, err)
		deserialize, err := compact.MakeDeserializer[tt.Lease](s.options...)
		must(t, err)
		var sink compact.Writer
		var back tt.Lease
		must(t, serialize(struct{ compact.BinaryWriter }{&sink}, new(lease())))
		expectBytes(t, sink.Buf, s.encoded(t, lease()))
		must(t, deserialize(struct{ compact.BinaryReader }{compact.NewReader(sink.Buf)}, &back))
		expect(t, back, lease())
	})
}

func TestAFormGivesTimesToTheProfilesOfCBORThatHaveNone(t *testing.T) {
	v := lease()
	v.Visits = nil
	for _, profile := range []godwit.Option{cbor.DAG(), cbor.CTAP2()} {
		check(t, []behaviour{{name: "round trip", in: formats{cbor.Format}, options: options{profile}, value: v}})
	}
}
