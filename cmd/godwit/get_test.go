package main

import (
	"encoding/binary"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/godwit-codec/godwit/internal/testkit"
)

func TestGetFollowsItsRules(t *testing.T) {
	const users = `{"users": [{"name": "Ada"}, {"name": "Grace", "a.b": [1.10, {"<": null}]}], "name": 0}`
	const lines = "{\"a\":{\"b\":1},\"c\":[]}\n{\"a\":{\"c\":2}}\n{\"a\":[3]}\n{\"z\":0,\"a\":{\"b\":4}}\n"
	for _, s := range []session{
		{name: "a string", line: "get users[1].name", stdin: users, stdout: "\"Grace\"\n"},
		{name: "a container", line: `get .users[1]["a.b"]`, stdin: users, stdout: "[1.10,{\"<\":null}]\n"},
		{name: "indentation", line: "get users[0] -indent", stdin: users, stdout: "{\n  \"name\": \"Ada\"\n}\n"},
		{name: "the whole", line: "get . -", stdin: "[1] 2", stdout: "[1]\n2\n"},
		{name: "equal keys", line: "get a", stdin: `{"\u0061":1,"a":2}`, stdout: "1\n"},
		{name: "optional", line: "get -optional a.b", stdin: lines, stdout: "1\n4\n"},
		{name: "the first", line: "get -first -optional a.c", stdin: lines + "{{{", stdout: "2\n"},
		{name: "comments", line: "get -from jsonc a[1]", stdin: "{/* \"a\": */ \"a\": [1, 2,], // é\n}", stdout: "2\n"},
		{name: "UTF-16", line: "get é", stdin: inUTF16(binary.LittleEndian, "\ufeff{\"é\":1}"), stdout: "1\n"},
		{name: "what JSON cannot hold, passed over", line: "get [2]", stdin: "[1e999,\"\xff\",3]", stdout: "3\n"},
		{name: "tags and integer keys", line: "get -from cbor [1][-7]", stdin: "\xd8\x12\x9f\xd8\x20\xf9\x7e\x00\xbf\x01\x00\x26\x42hi\xff\xff", stdout: "\"aGk=\"\n"},
		{name: "a symbol from a value passed over", line: "get -from binc [1].ab", stdin: "\x66\x75\xb4\x01\x02ab\x07\x75\xb0\x01\x90", stdout: "1\n"},
		{name: "lossy", line: "get -from cbor -lossy [0]", stdin: "\x81\xd8\x20\x01", stdout: "1\n"},

		{name: "not found", line: "get a.b", stdin: lines, stdout: "1\n", status: 1, stderr: `standard input: json: a: the object has no key "b" (line 2, column 6, offset 26)`},
		{name: "not found in MessagePack", line: "get -from msgpack a[1]", stdin: "\x81\xa1a\x91\x00", status: 1, stderr: "msgpack: a: the array has no element 1 (offset 3)"},
		{name: "not found at the start", line: "get a", stdin: "[]", status: 1, stderr: "(line 1, column 1, offset 0)\n"},
		{name: "no values", line: "get -from json a", status: 1, stderr: "the input has no value"},
		{name: "a tag", line: "get -from cbor a", stdin: "\xa1\x61a\x81\xd8\x20\x01", status: 1, stderr: "a[0]: the format has no tags, so cannot hold tag 32; -lossy drops the tag (offset 4)"},
		{name: "invalid text", line: "get a", stdin: "{\"a\":[\"\xff\"]}", status: 1, stderr: "a[0]: the string holds invalid UTF-8"},
		{name: "damage before", line: "get a.c", stdin: `{"a":{"b":[1,,2],"c":1}}`, status: 1, stderr: "a.b: invalid character ','"},
		{name: "damage after", line: "get a.c", stdin: `{"a":{"c":1},"b":[}`, stdout: "1\n", status: 1, stderr: "b: invalid character '}'"},
		{name: "a number cut short", line: "get -from json -first a", stdin: `{"a":12`, stdout: "12\n", status: 1, stderr: "unexpected end"},
		{name: "bytes cut short", line: "get -from msgpack [1]", stdin: "\x92\xc6\x00\x00\x00\x09abc", status: 1, stderr: "[0]: unexpected end"},
		{name: "no path", line: "get", status: 2, stderr: "the path is missing"},
		{name: "a bad path", line: "get a/b", status: 2, stderr: `godwit get: the path "a/b" is malformed at byte 1`},
		{name: "kv", line: "get -from kv a", stdin: "a:1\n", status: 2, stderr: "godwit convert -to json"},
	} {
		s.check(t)
	}
}

// A repetition reads as a unit, so many times, and notes the most memory in use meanwhile.
type repetition struct {
	unit      string
	at, times int
	peak      int64
}

func (r *repetition) Read(p []byte) (n int, _ error) {
	if r.times == 0 {
		r.peak = testkit.HeapWithPools()
		return 0, io.EOF
	}
	for n < len(p) && r.times > 0 {
		copied := copy(p[n:], r.unit[r.at:])
		n, r.at = n+copied, r.at+copied
		if r.at == len(r.unit) {
			r.at, r.times = 0, r.times-1
		}
	}
	return n, nil
}

func TestGetKeepsNothingThatItPasses(t *testing.T) {
	const size = 16 << 20
	filler := strings.Repeat("é", 32)
	for _, c := range []struct{ from, before, unit, after string }{
		{"json", `{"b":[`, `{"é":"` + filler[:54] + `"},`, `0],"a":1}`},
		{"json", `{"b":"`, filler, `","a":1}`},
		{"json", `{`, `"b":"` + filler[:56] + `", `, `"a":1}`},
		{"jsonc", `{"b":[`, `1,/*` + filler[:58] + `*/`, `],"a":1}`},
		{"cbor", "\xa2\x61b\xd8\x20\x9f", "\x81\x78\x3d" + filler[:60] + "x", "\xff\x61a\x01"},
		{"msgpack", "\x82\xa1b\xc6\x01\x00\x00\x00", filler, "\xa1a\x01"},
	} {
		idle, middle := new(repetition), &repetition{unit: c.unit, times: size / len(c.unit)}
		var out strings.Builder
		source := io.MultiReader(idle, strings.NewReader(c.before), middle, strings.NewReader(c.after))
		if status := run(&console{source, &out, &out}, []string{"get", "-from", c.from, "a"}); status != 0 || out.String() != "1\n" {
			t.Errorf("%q: got %d, %q", c.before, status, &out)
		}
		if middle.peak > idle.peak+size/8 {
			t.Errorf("%q: %d bytes are in use after %d have been passed, and %d before", c.before, middle.peak, size, idle.peak)
		}
	}
}

func TestGetKnowsPlacesThatItsBufferHasLetGo(t *testing.T) {
	text := strings.Repeat("é語", 9000)
	for path, want := range map[string]string{"a.x": "(line 2, column 6, offset 7)", "b": "(line 2, column 18021, offset 45022)"} {
		var out strings.Builder
		source := iotest.OneByteReader(strings.NewReader("{\n\"a\": {\"s\": \"" + text + "\"}, \"c\":?"))
		if status := run(&console{source, &out, &out}, []string{"get", "-from", "json", path}); status != 1 || !strings.Contains(out.String(), want) {
			t.Errorf("%s: got %d, %q, want %s", path, status, &out, want)
		}
	}
}
