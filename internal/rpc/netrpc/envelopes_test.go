package netrpc_test

import (
	"bytes"
	"encoding/hex"
	"io"
	"net/rpc"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/rpc/netrpc"
	"github.com/godwit-codec/godwit/msgpack"
)

// A script is a connection with fixed input, which holds its output back until Flush.
type script struct {
	io.Reader
	held, sent bytes.Buffer
}

func (s *script) Write(b []byte) (int, error) { return s.held.Write(b) }
func (s *script) Flush() error                { _, err := s.held.WriteTo(&s.sent); return err }
func (s *script) Close() error                { return nil }

func envelopes(input string) (netrpc.Codec, *script) {
	conn := &script{Reader: hex.NewDecoder(strings.NewReader(strings.ReplaceAll(input, " ", "")))}
	return netrpc.Envelopes(conn, netrpc.Coding[*godwit.Decoder]{
		NewEncoder: func(w io.Writer) netrpc.Encoder { return msgpack.NewEncoder(w) },
		NewDecoder: msgpack.NewDecoder,
	}, func(body any) []any { return []any{body} }), conn
}

func TestEnvelopesAsWritten(t *testing.T) {
	for want, write := range map[string]func(netrpc.Codec) error{
		"940000a5532e41646491920102": func(c netrpc.Codec) error {
			return c.WriteRequest(&rpc.Request{ServiceMethod: "S.Add"}, []int{1, 2})
		},
		"940100c003":     func(c netrpc.Codec) error { return c.WriteResponse(&rpc.Response{}, 3) },
		"940100a26e6fc0": func(c netrpc.Codec) error { return c.WriteResponse(&rpc.Response{Error: "no"}, 3) },
	} {
		c, conn := envelopes("")
		if err := write(c); err != nil || hex.EncodeToString(conn.sent.Bytes()) != want {
			t.Errorf("got %x, %v; want %s", conn.sent.Bytes(), err, want)
		}
	}
}

func TestEachRequestIsReadToItsEnd(t *testing.T) {
	for _, test := range []struct {
		parameters string
		want       int
		fails      bool
	}{
		{"9105", 5, false},
		{"90", 0, false},
		{"920506", 5, false},
		{"92a17806", 0, true},
		{"81a17806", 0, true},
	} {
		c, _ := envelopes("9302a16e90 940007a16d" + test.parameters + "940008a16d90")
		var r rpc.Request
		var got int
		if err := c.ReadRequestHeader(&r); err != nil || r.Seq != 7 || r.ServiceMethod != "m" {
			t.Fatalf("header: %+v, %v", r, err)
		}
		if err := c.ReadRequestBody(&got); got != test.want || (err != nil) != test.fails {
			t.Errorf("%s: got %d, %v", test.parameters, got, err)
		}
		if err := c.ReadRequestHeader(&r); err != nil || r.Seq != 8 {
			t.Errorf("after %s: %+v, %v", test.parameters, r, err)
		}
	}
}

func TestResponsesGetTheirSequenceNumberAndText(t *testing.T) {
	const latest = 1<<32 + 1
	for input, want := range map[string]rpc.Response{
		"940101c003":                       {Seq: latest},
		"9401ceffffffffa26e6fc0":           {Seq: latest - 2, Error: "no"},
		"9401019200a26e6fc0":               {Seq: latest, Error: "no"},
		"94010181a76d657373616765a26e6fc0": {Seq: latest, Error: "no"},
		"9401019200a0c0":                   {Seq: latest, Error: "rpc: the error has no text: [0 ]"},
		"9401019200a003":                   {Seq: latest, Error: "rpc: the error has no text: [0 ]"},
		"940101a0c0":                       {Seq: latest, Error: "rpc: the error has no text"},
		"940101c400c0":                     {Seq: latest, Error: "rpc: the error has no text"},
		"940101a003":                       {Seq: latest},
		"9401012ac0":                       {Seq: latest, Error: "42"},
	} {
		c, _ := envelopes(input)
		if err := c.WriteRequest(&rpc.Request{Seq: latest}, nil); err != nil {
			t.Fatal(err)
		}
		var got rpc.Response
		if err := c.ReadResponseHeader(&got); err != nil || got != want {
			t.Errorf("%s: got %+v, %v", input, got, err)
		}
		if err := c.ReadResponseBody(nil); err != nil {
			t.Errorf("%s: %v", input, err)
		}
		if err := c.ReadResponseHeader(&got); err != io.EOF {
			t.Errorf("after %s: %v", input, err)
		}
	}
}

func TestOtherMessagesAreRefused(t *testing.T) {
	for _, input := range []string{"90", "05", "9100", "940100c0c0", "950000a16d9000", "9400a178a16d90", "9400"} {
		c, _ := envelopes(input)
		if err := c.ReadRequestHeader(new(rpc.Request)); err == nil || err == io.EOF {
			t.Errorf("%s: got %v", input, err)
		}
	}
}
