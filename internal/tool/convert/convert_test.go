package convert_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/internal/tool/convert"
	"github.com/godwit-codec/godwit/internal/tool/inspect"
	"github.com/godwit-codec/godwit/internal/tool/scan"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/kv"
	"github.com/godwit-codec/godwit/msgpack"
)

func marshal(t testing.TB, f godwit.Format, v any) []byte {
	t.Helper()
	data, err := godwit.Marshal(f, v)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestRandomValuesSurviveEveryPairOfFormats(t *testing.T) {
	for seed := range uint64(25) {
		want := testkit.New(seed, testkit.Model{}).Data(4)
		for _, from := range scan.Formats {
			for _, to := range scan.Formats {
				var out bytes.Buffer
				var got any
				err := convert.Job{From: from, To: to}.Run(&out, iotest.OneByteReader(bytes.NewReader(marshal(t, from, &want))))
				err = errors.Join(err, godwit.Unmarshal(to, out.Bytes(), &got))
				if err != nil {
					t.Fatalf("seed %d, %v to %v: %v", seed, from, to, err)
				}
				// JSON writes a whole float as an integer, which then stays one.
				if from == json.Format {
					if err := json.Unmarshal(marshal(t, json.Format, got), &got); err != nil {
						t.Fatal(err)
					}
				}
				if diff := testkit.Diff(got, want, 0); diff != "" {
					t.Fatalf("seed %d, %v to %v: %s", seed, from, to, diff)
				}
			}
		}
	}
}

func TestLargeValuesGetTheirLengths(t *testing.T) {
	rows := make([][]string, 3000)
	for i := range rows {
		rows[i] = []string{strings.Repeat("x", i%1000)}
	}
	value := []any{[]any{rows, 1}, map[string]any{"a": rows}, []int{}}
	text := marshal(t, json.Format, value)
	for _, to := range []godwit.Format{msgpack.Format, cbor.Format} {
		var out bytes.Buffer
		err := convert.Job{From: json.Format, To: to}.Run(&out, bytes.NewReader(bytes.Repeat(text, 2)))
		if err != nil || !bytes.Equal(out.Bytes(), bytes.Repeat(marshal(t, to, value), 2)) {
			t.Errorf("%v: the %d bytes differ from those of Marshal: %v", to, out.Len(), err)
		}
	}
}

func TestHugeKVRecordIsReadInOrder(t *testing.T) {
	var text, want bytes.Buffer
	long := strings.Repeat("x", 1<<20)
	for i := range 3 {
		fmt.Fprintf(&text, "rows.%d.text:%s\n", i, long)
		fmt.Fprintf(&want, `,{"text":"%s"}`, long)
	}
	var out bytes.Buffer
	job := convert.Job{From: kv.Format, To: json.Format}
	if err := job.Run(&out, bytes.NewReader(text.Bytes())); err != nil || out.String() != `{"rows":[`+want.String()[1:]+"]}\n" {
		t.Errorf("got %d bytes, %v", out.Len(), err)
	}
	text.WriteString("id:1\nrows.3:late\n")
	if err := job.Run(io.Discard, &text); !errors.Is(err, godwit.ErrDuplicateKey) {
		t.Errorf("a key that comes back gives %v", err)
	}
}

// FuzzRun checks that what is converted is well formed, and that inspect takes the same input.
func FuzzRun(f *testing.F) {
	for i, format := range scan.Formats {
		for seed := range uint64(4) {
			value := testkit.New(seed, testkit.Model{RichAny: format != json.Format}).Data(3)
			f.Add(marshal(f, format, &value), uint8(i), uint8(seed))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte, from, to uint8) {
		job := convert.Job{From: scan.Formats[int(from)%len(scan.Formats)], To: scan.Formats[int(to)%len(scan.Formats)], Lossy: to > 127}
		scan.ByContent(data)
		var out, dump bytes.Buffer
		damage := inspect.Dump(&dump, scan.New(job.From, bytes.NewReader(data), 0), false)
		if bytes.ContainsFunc(dump.Bytes(), func(r rune) bool { return r < ' ' && r != '\n' || r >= 0x7f && r < 0xa0 }) {
			t.Fatalf("the dump has a control character: %q", &dump)
		}
		if err := inspect.Sizes(io.Discard, scan.New(job.From, bytes.NewReader(data), 0), 0); (err == nil) != (damage == nil) {
			t.Fatalf("Sizes gives %v, and Dump %v", err, damage)
		}
		if job.Run(&out, bytes.NewReader(data)) != nil {
			return
		}
		for d := godwit.NewDecoder(job.To, bytes.NewReader(out.Bytes())); d.More(); {
			if err := errors.Join(damage, d.Skip()); err != nil {
				t.Fatalf("%q: %v", &out, err)
			}
		}
	})
}
