//go:build !godwit.safe

package genrt_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/codec"
	"github.com/godwit-codec/godwit/compact"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/dialect/gocodec"
	"github.com/godwit-codec/godwit/internal/gen"
	"github.com/godwit-codec/godwit/internal/gen/job"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/kv"
	"github.com/godwit-codec/godwit/msgpack"
	"github.com/godwit-codec/godwit/simple"
)

func TestCodeFromVersion1StillServes(t *testing.T) {
	for _, f := range []godwit.Format{json.Format, cbor.Format, msgpack.Format, binc.Format, simple.Format, compact.Format, kv.Format} {
		for _, typ := range testkit.TypesOf(record{}, ledger{}, posting{}) {
			// No code writes a struct as an array in kv, or reads one in JSON.
			p, keyed := core.Format(f).Plain(), typ != reflect.TypeFor[posting]()
			if writes := keyed || f != kv.Format; writes && !core.EncoderOf(p.Encoding.Node(typ)).Generated {
				t.Errorf("%v: the code that writes a %v is not used", f, typ)
			}
			if reads := f != kv.Format && (keyed || f != json.Format); reads && !core.DecoderOf(p.Decoding.Node(typ)).Generated {
				t.Errorf("%v: the code that reads a %v is not used", f, typ)
			}
			for seed := range uint64(40) {
				opts := testkit.Pick(testkit.New(seed, testkit.Model{}), nil, nil, []godwit.Option{godwit.Canonical()},
					[]godwit.Option{godwit.Recycle()}, []godwit.Option{godwit.ValidateUTF8(), godwit.RejectDuplicateKeys()})
				testkit.Pair{Format: f, Options: opts}.Check(t, testkit.New(seed, testkit.ModelOf(f)), typ)
			}
		}
	}
}

// plainLedger has no generated code.
type plainLedger ledger

func TestCodeFromVersion1StillServesPackageCodec(t *testing.T) {
	for _, f := range gocodec.Formats {
		typ, o := reflect.TypeFor[ledger](), gocodec.Options{Library: gocodec.NewLibrary[codec.Raw, codec.RawExt, codec.Selfer](), Format: f}
		if !core.EncoderOf(o.Profile(false).Encoding.Node(typ)).Generated || !core.DecoderOf(o.Profile(true).Decoding.Node(typ)).Generated {
			t.Errorf("%v: the code is not used", f)
		}
	}
	sorted := codec.BasicHandle{EncodeOptions: codec.EncodeOptions{Canonical: true}}
	for _, h := range []codec.Handle{
		&codec.JsonHandle{BasicHandle: sorted}, &codec.CborHandle{BasicHandle: sorted}, &codec.MsgpackHandle{BasicHandle: sorted},
		&codec.BincHandle{BasicHandle: sorted}, &codec.SimpleHandle{BasicHandle: sorted},
	} {
		for seed := range uint64(40) {
			value := func(seed uint64) *ledger {
				return testkit.New(seed, testkit.Model{}).Value(reflect.TypeFor[ledger]()).(*ledger)
			}
			var got, want []byte
			codec.NewEncoderBytes(&got, h).MustEncode(value(seed))
			codec.NewEncoderBytes(&want, h).MustEncode((*plainLedger)(value(seed)))
			if !bytes.Equal(got, want) {
				t.Fatalf("%s:\n got %s\nwant %s", h.Name(), testkit.Show(got), testkit.Show(want))
			}
			for _, targets := range [][2]*ledger{{{}, {}}, {value(seed + 1), value(seed + 1)}} {
				codec.NewDecoderBytes(want, h).MustDecode(targets[0])
				codec.NewDecoderBytes(want, h).MustDecode((*plainLedger)(targets[1]))
				if d := testkit.Diff(targets[0], targets[1], 0); d != "" {
					t.Fatalf("%s: value%s", h.Name(), d)
				}
			}
		}
	}
}

// A function whose fingerprint has changed gives way to the engine in silence,
// so each one in the frozen files must be one that today's plans have.
func TestNoFingerprintOfVersion1HasChanged(t *testing.T) {
	var current string
	for _, r := range []job.Request{{Formats: job.Formats}, {Formats: job.Formats[:5], Compat: true}} {
		r.Package, r.Types = "genrt_test", []job.Type{{Name: "record"}, {Name: "ledger"}, {Name: "posting"}}
		result, err := gen.Generate(&r, reflect.TypeFor[record]().PkgPath(), testkit.TypesOf(record{}, ledger{}, posting{}))
		if err != nil {
			t.Fatal(err)
		}
		current += result.Source
	}
	files, _ := filepath.Glob("version1*_test.go")
	checked := 0
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(`(\w+), (0x[0-9a-f]{16})\)`).FindAllStringSubmatch(string(source), -1) {
			checked++
			if !strings.Contains(current, match[2]) {
				t.Errorf("%s: the fingerprint of %s has changed", file, match[1])
			}
		}
	}
	if checked < 200 {
		t.Errorf("found only %d fingerprints", checked)
	}
}

// Generated code registers itself with this package. A program only sees that
// its calls now use that code.
func Example() {
	fmt.Println(godwit.MustFor[record](msgpack.Format).Generated())
	// Output: true
}
