package explain_test

import (
	"io"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/compact"
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/tool/explain"
	"github.com/godwit-codec/godwit/json"
)

type (
	Hull struct{ Len, Port int }
	Boat struct {
		Hull
		Port    string
		ID      int64            `godwit:"7,keyasint,required"`
		Seen    time.Time        `godwit:"seen,omitzero"`
		Radio   netip.Addr       `godwit:"radio,omitempty"`
		Towed   map[string]*Boat `godwit:"towed"`
		Rest    map[string]any   `godwit:",unknown"`
		Secret  string           `godwit:"-"`
		_       int
		draught int //nolint:unused // it is here to be left out
	}
	Tree      []Tree
	WriteOnly struct{ N int }
)

func (WriteOnly) MarshalText() ([]byte, error) { return nil, nil }

func (*Hull) Close() error { return nil }

func TestThePlanShowsEveryField(t *testing.T) {
	const want = `== Plan (cbor)

explain_test.Boat: struct with keys
  KEY        FIELD     TYPE                           OPTIONS    FORM
  "Len"      Hull.Len  int                            -          int
  "Port"     Port      string                         -          string
  7          ID        int64                          required   int
  "seen"     Seen      time.Time                      omitzero   time
  "radio"    Radio     netip.Addr                     omitempty  hook: binary marshaler
  "towed"    Towed     map[string]*explain_test.Boat  -          map from string to pointer to struct
  (unknown)  Rest      map[string]interface {}        -          map from string to interface
  Secret is left out: tagged "-"
  draught is left out: unexported
  Hull.Port is left out: another field has the name "Port"

== Program for encoding (cbor)
`
	if got := godwit.MustFor[Boat](cbor.Format).Explain(); !strings.HasPrefix(got, want) {
		t.Errorf("got:\n%s", got)
	}
}

func TestEachKindOfPlanIsPutIntoWords(t *testing.T) {
	asText := godwit.Extension(func(Hull) (string, error) { return "", nil }, nil, godwit.TagNumber(99))
	closers := godwit.Union[io.Closer](godwit.Discriminator("type"), godwit.Variant[*Hull]("hull"))
	for _, test := range []struct {
		got  string
		want []string
	}{
		{godwit.MustFor[Tree](cbor.Format).Explain(), []string{"explain_test.Tree: slice of explain_test.Tree\n"}},
		{godwit.MustFor[Boat](json.Format).Explain(), []string{`"7" `, "hook: text marshaler"}},
		{godwit.MustFor[Hull](compact.Format).Explain(), []string{"by position", "1 Port int"}},
		{godwit.MustFor[Hull](cbor.Format, asText).Explain(), []string{"extension with tag 99 as string"}},
		{godwit.MustFor[io.Closer](cbor.Format, closers).Explain(), []string{
			`union with the discriminator "type"`, `"hull" *explain_test.Hull pointer to struct`, "Hull: struct with keys",
		}},
		{godwit.MustFor[WriteOnly](cbor.Format).Explain(), []string{
			"Plan for encoding (cbor)\n\nexplain_test.WriteOnly: hook", "Plan for decoding (cbor)\n\nexplain_test.WriteOnly: struct",
		}},
		{godwit.MustFor[Hull](cbor.Format, godwit.Option(config.Set(config.Reference))).Explain(), []string{"No bytecode"}},
		{explain.Type(core.Format(cbor.Format).Plain(), reflect.TypeFor[[]chan int]()), []string{"slice of UNSUPPORTED: a channel"}},
		{new(godwit.Codec[int]).Explain(), []string{"not made by For"}},
	} {
		for _, want := range test.want {
			if !strings.Contains(squeeze(test.got), squeeze(want)) {
				t.Errorf("want %q in:\n%s", want, test.got)
			}
		}
	}
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestTheEnginesListingsAreIncluded(t *testing.T) {
	for _, f := range []godwit.Format{cbor.Format, json.Format} {
		p, hull := core.Format(f).Plain(), reflect.TypeFor[Hull]()
		if p.Driver.NewEngine == nil {
			t.Skip("this build has no engine")
		}
		_, programs, _ := strings.Cut(explain.Type(p, hull), "== Program for encoding")
		encoding, decoding, _ := strings.Cut(programs, "== Program for decoding")
		if !strings.Contains(encoding, core.EncoderOf(p.Encoding.Node(hull)).Code.Listing()) ||
			!strings.Contains(decoding, core.DecoderOf(p.Decoding.Node(hull)).Code.Listing()) {
			t.Errorf("got:\n%s", programs)
		}
	}
}
