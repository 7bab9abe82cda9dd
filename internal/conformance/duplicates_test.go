package conformance_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/kv"
)

func TestDuplicatesAreFoundInValuesWithoutATarget(t *testing.T) {
	const ten = `"a":0,"b":0,"c":0,"d":0,"e":0,"f":0,"g":0,"h":0,"i":0,"j":0`
	var table []behaviour
	for _, c := range []struct {
		name, doc string
		in        formats
		twice     bool
	}{
		{"near", `{"a":1,"a":2}`, keyed, true},
		{"deep", `[0,{"b":[{"a":1,"a":2}]}]`, keyed, true},
		{"first and last of many", `{` + ten + `,"a":0}`, keyed, true},
		{"late among many", `{` + ten + `,"j":0}`, keyed, true},
		{"integers", `{"#0":1,"#0":2}`, keyed, true},
		{"times", `{"t:1.5":1,"t:1.5":2}`, tagged, true},
		{"arrays", `{"a":[],"b":{}}`, keyed, false},
		{"many", `{` + ten + `}`, keyed, false},
		{"in different maps", `[{"a":{"a":1}},{"a":1}]`, keyed, false},
		{"numbers with a gap", `{"#0":1,"#2":2}`, keyed, false},
		{"of different kinds", `{"#1":0,"1":0,"x:31":0}`, tagged, false},
	} {
		for _, key := range []string{"Unknown", "Body"} {
			b := behaviour{name: c.name + " in " + key, in: c.in, options: options{godwit.RejectDuplicateKeys()}, doc: `{"` + key + `":` + c.doc + `,"Z":1}`}
			if c.twice {
				b.into, b.fails = to[tt.Envelope](), failure{godwit.ErrDuplicateKey, "*", key}
			} else if key == "Unknown" {
				b.want = tt.Envelope{Z: 1}
			} else {
				continue
			}
			table = append(table, b)
		}
	}
	check(t, table)
}

func TestSkippedKeysAreComparedByValue(t *testing.T) {
	for f, inputs := range map[godwit.Format][]string{
		cbor.Format: {"a2 01 00 1801 00", "a2 6161 00 7f6161ff 00", "c6 bf f93e00 00 fa3fc00000 00 ff", "a2 8101 00 8101 00", "a1 a2 0100 0100 00"},
		binc.Format: {"76 b401026162 00 b001 00"},
	} {
		for _, hex := range inputs {
			testkit.Pair{Format: f, Options: options{godwit.RejectDuplicateKeys()}}.Refuses(t, hex, new(godwit.Raw), godwit.ErrDuplicateKey)
		}
	}
	err := godwit.Unmarshal(kv.Format, []byte("x.a:1\nZ:1\nx.\"a\":2\n"), new(tt.Envelope), godwit.RejectDuplicateKeys())
	failure{godwit.ErrDuplicateKey, "x.a", ""}.check(t, err)
}

func TestAStreamGoesOnAfterADuplicateInARaw(t *testing.T) {
	tagged.each(t, func(t *testing.T, s subject) {
		unique := s.document(t, `{"a":1,"b":[{}]}`)
		d := s.with(godwit.RejectDuplicateKeys()).decoder(bytes.NewReader(slices.Concat(s.document(t, `{"a":1,"a":2}`), unique)))
		var raw godwit.Raw
		if err := d.Decode(&raw); !errors.Is(err, godwit.ErrDuplicateKey) {
			t.Errorf("got %v, want ErrDuplicateKey", err)
		}
		must(t, d.Decode(&raw))
		expectBytes(t, raw, unique)
	})
}
