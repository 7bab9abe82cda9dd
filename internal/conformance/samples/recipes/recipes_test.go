package recipes

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/msgpack"
)

// post gives body to handler, and decodes the answer into v by its Content-Type.
func post(t *testing.T, handler http.HandlerFunc, contentType string, body []byte, v any, accept ...string) *httptest.ResponseRecorder {
	t.Helper()
	w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/", bytes.NewReader(body))
	r.Header = http.Header{"Content-Type": {contentType}, "Accept": accept}
	handler(w, r)
	if err := godwit.Unmarshal(formats[slices.Index(mediaTypes, w.Header().Get("Content-Type"))], w.Body.Bytes(), v); err != nil {
		t.Fatal(err)
	}
	return w
}

func encoded(t *testing.T, f godwit.Format, v any) []byte {
	data, err := godwit.Marshal(f, v)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func orderOf(item map[string]any) any {
	return map[string]any{"items": []any{map[string]any{"count": 1}, item}}
}

func TestEachFormatIsAnsweredInEach(t *testing.T) {
	for i, sent := range mediaTypes {
		for _, accepted := range mediaTypes {
			var got Order
			w := post(t, PlaceOrder, strings.ToUpper(sent)+`; charset="UTF-8"; v=2`, encoded(t, formats[i], orderOf(map[string]any{"count": 7})), &got, accepted)
			if w.Code != http.StatusCreated || w.Header().Get("Content-Type") != accepted || w.Header().Get("Vary") != "Accept" || got.Items[1].Count != 7 {
				t.Errorf("%s for %s: got %d, %v, %v", sent, accepted, w.Code, w.Header(), got)
			}
		}
	}
}

func TestAcceptChoosesByQualityAndSpecificity(t *testing.T) {
	for accept, want := range map[string]string{
		"": "json", "*/*": "json", "text/html, application/*;q=0.1": "json",
		"application/json;q=0.5, application/cbor;q=0.9":  "cbor",
		"application/json;q=0.5|Application/Msgpack; Q=1": "msgpack",
		"*/*, application/json;q=0":                       "cbor",
		"*/*;q=0.1, application/x-msgpack":                "x-msgpack",
		"application/json;q=high, ;;, application/cbor":   "cbor",
		"text/html": "", "application/*;q=0, */*": "",
	} {
		w := post(t, PlaceOrder, "application/json", []byte("{}"), new(any), strings.Split(accept, "|")...)
		if want == "" && w.Code != http.StatusNotAcceptable || want != "" && (w.Code != http.StatusCreated || w.Header().Get("Content-Type") != "application/"+want) {
			t.Errorf("%q: got %d in %s, want %q", accept, w.Code, w.Header().Get("Content-Type"), want)
		}
	}
}

func TestBadRequestsAreRefused(t *testing.T) {
	takeAny := func(w http.ResponseWriter, r *http.Request) { Read(w, r, new(any)) }
	var deep any
	for range 40 {
		deep = []any{deep}
	}
	for i, sent := range mediaTypes[:3] {
		good := encoded(t, formats[i], Order{})
		for name, c := range map[string]struct {
			handler     http.HandlerFunc
			contentType string
			body        []byte
			status      int
			path        string
		}{
			"another kind":      {PlaceOrder, sent, encoded(t, formats[i], orderOf(map[string]any{"count": "7"})), 400, "items[1].count"},
			"an unknown key":    {PlaceOrder, sent, encoded(t, formats[i], orderOf(map[string]any{"Count": 7})), 400, "items[1].Count"},
			"no body":           {PlaceOrder, sent, nil, 400, ""},
			"two values":        {PlaceOrder, sent, slices.Concat(good, good), 400, ""},
			"a long body":       {PlaceOrder, sent, make([]byte, 1<<20+1), 413, ""},
			"a deep body":       {takeAny, sent, encoded(t, formats[i], deep), 413, strings.Repeat("[0]", 32)},
			"another type":      {PlaceOrder, "text/xml", good, 415, ""},
			"no type":           {PlaceOrder, "", good, 415, ""},
			"another character": {PlaceOrder, sent + "; charset=latin1", good, 415, ""},
		} {
			var got Problem
			if w := post(t, c.handler, c.contentType, c.body, &got, sent); w.Code != c.status || got.Path != c.path || got.Detail == "" {
				t.Errorf("%s in %s: got %d, %+v; want %d at %q", name, sent, w.Code, got, c.status, c.path)
			}
		}
	}
}

// The example is that of RFC 9052, appendix C.2.1, and the key is "11" of appendix C.7.1.
func TestTheSign1OfTheRFCVerifies(t *testing.T) {
	key, err := ecdsa.ParseUncompressedPublicKey(elliptic.P256(), testkit.Hex("04"+
		"bac5b11cad8f99f9c72b05cf4b9e26d244dc189f745228255a219a86d6a09eff 20138bf82dc1b6d562be0fa54ab7804a3a64b6d72ccfed6b6fb6ed28bbfc117e"))
	if err != nil {
		t.Fatal(err)
	}
	message := testkit.Hex("d284 43a10126 a104423131 54546869732069732074686520636f6e74656e742e 5840" +
		"8eb33e4ca31d1c465ab05aac34cc6b23d58fef5c083106c4d25a91aef0b0117e 2af9a291aa32e14ab834dc56ed2a223444547e01f11d3b0916e5a4c345cacb36")
	payload, err := Verify(key, message)
	if string(payload) != "This is the content." {
		t.Fatalf("got %q, %v", payload, err)
	}
	if _, err := Verify(key, message[1:]); !errors.Is(err, godwit.ErrType) {
		t.Errorf("without its tag: got %v", err)
	}
	for i := range message {
		changed := slices.Clone(message)
		changed[i] ^= 1
		if _, err := Verify(key, changed); (err == nil) != (i == 9 || i == 10) { // the key's id is not signed
			t.Errorf("with byte %d changed: got %v", i, err)
		}
	}

	own, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	signed, err := Sign(own, []byte("11"), payload)
	if len(signed) != len(message) || !bytes.HasPrefix(signed, message[:len(message)-64]) {
		t.Errorf("got %x, %v; want the example with another signature", signed, err)
	}
	if _, err := Verify(key, signed); err == nil {
		t.Error("another key's signature verifies")
	}
	for _, want := range [][]byte{payload, nil} {
		signed, _ := Sign(own, nil, want)
		if got, err := Verify(&own.PublicKey, signed); err != nil || !bytes.Equal(got, want) {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestAnEventHasEitherFormOfTime(t *testing.T) {
	const tag, record = "a3 612e62", "81 a16b a176"
	want := Event{Tag: "a.b", Time: EventTime{time.Unix(0x55ece6f8, 5).UTC()}, Record: map[string]any{"k": "v"}}
	if data, err := Events.Marshal(&want); !bytes.Equal(data, testkit.Hex("94"+tag+"d700 55ece6f8 00000005"+record+"80")) {
		t.Errorf("got %x, %v", data, err)
	}
	d := msgpack.NewDecoder(bytes.NewReader(testkit.Hex("93" + tag + "d700 55ece6f8 00000005" + record +
		"94" + tag + "c70800 55ece6f8 00000005" + record + "81 a163 01" + "93" + tag + "ce55ece6f8" + record)))
	for i, at := range []time.Time{want.Time.Time, want.Time.Time, want.Time.Truncate(time.Second)} {
		var got Event
		if err := d.Decode(&got); err != nil || got.Tag != "a.b" || !got.Time.Equal(at) || got.Record["k"] != "v" || len(got.Option) != i%2 {
			t.Errorf("event %d: got %v, %v", i, got, err)
		}
	}
	for _, bad := range []string{"d701 55ece6f8 00000005", "d600 55ece6f8", "a131", "c1"} {
		err := Events.Unmarshal(testkit.Hex("93"+tag+bad+record), new(Event))
		if e, ok := errors.AsType[*godwit.Error](err); !ok || e.Path != "Time" {
			t.Errorf("the time %s: got %v", bad, err)
		}
	}
	if _, err := Events.Marshal(&Event{}); err == nil {
		t.Error("the year 1 was written")
	}
}
