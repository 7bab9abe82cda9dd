package json_test

import (
	"bytes"
	"encoding/hex"
	std "encoding/json"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"testing/iotest"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/json"
)

func TestJSONTestSuite(t *testing.T) {
	dir := os.Getenv("GODWIT_VECTORS")
	if dir == "" {
		t.Skip("GODWIT_VECTORS is not set")
	}
	file, err := os.ReadFile(filepath.Join(dir, "json-test-suite.json"))
	if err != nil {
		t.Fatal(err)
	}
	var vectors map[string]string
	if err := std.Unmarshal(file, &vectors); err != nil || len(vectors) == 0 {
		t.Fatalf("%d vectors, %v", len(vectors), err)
	}
	for name, text := range vectors {
		data, err := hex.DecodeString(text)
		if err != nil {
			t.Fatal(name, err)
		}
		var got, want any
		member := append(append([]byte(`{"unknown":`), data...), '}')
		// The suite leaves i_ files open, so they go as they do in encoding/json.
		plain := bytes.TrimPrefix(data, []byte("\ufeff"))
		decodes, skips := std.Unmarshal(plain, &want) == nil, std.Valid(member)
		if name[0] != 'i' {
			decodes, skips = name[0] == 'y', name[0] == 'y'
		}
		for route, result := range map[string]struct {
			err  error
			want bool
		}{
			"decoded":                  {json.Unmarshal(data, &got), decodes},
			"decoded by the reference": {godwit.Unmarshal(json.Format, data, new(any), reference), decodes},
			"streamed":                 {decodeOnlyValue(data), decodes},
			"skipped":                  {json.Unmarshal(member, new(struct{})), skips},
			"skipped by the reference": {godwit.Unmarshal(json.Format, member, new(struct{}), reference), skips},
		} {
			if (result.err == nil) != result.want {
				t.Errorf("%s, %s: got %v, want success to be %v", name, route, result.err, result.want)
			}
		}
		if decodes && !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %#v, want %#v", name, got, want)
		}
	}
}

// decodeOnlyValue streams data, and fails unless it holds exactly one value.
func decodeOnlyValue(data []byte) error {
	d := json.NewDecoder(iotest.OneByteReader(bytes.NewReader(data)))
	if err := d.Decode(new(any)); err != nil {
		return err
	}
	if d.Decode(new(any)) != io.EOF {
		return godwit.ErrSyntax
	}
	return nil
}
