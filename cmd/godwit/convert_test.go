package main

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unicode/utf16"
)

// A session is a command line with its input, and what it must give.
type session struct {
	name, line, stdin string
	stdout            string
	status            int
	stderr            string // a part of it; if empty, all of it
}

func (s session) check(t *testing.T) {
	t.Helper()
	var stdout, stderr strings.Builder
	status := run(&console{strings.NewReader(s.stdin), &stdout, &stderr}, strings.Fields(s.line))
	if status != s.status || stdout.String() != s.stdout || !strings.Contains(stderr.String(), s.stderr) || s.stderr == "" && stderr.Len() > 0 {
		t.Errorf("%s: godwit %s\ngot  %d, %q, %q\nwant %d, %q, %q", s.name, s.line, status, &stdout, &stderr, s.status, s.stdout, s.stderr)
	}
}

func inUTF16(order binary.AppendByteOrder, text string) string {
	var b []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		b = order.AppendUint16(b, unit)
	}
	return string(b)
}

func TestConvertFollowsItsRules(t *testing.T) {
	const fromCBOR, fromMsgpack = "convert -from cbor -to ", "convert -from msgpack -to "
	for _, s := range []session{
		{name: "key order and 64 bits", line: "convert -to msgpack", stdin: `{"z":18446744073709551615,"a":[]}`, stdout: "\x82\xa1z\xcf\xff\xff\xff\xff\xff\xff\xff\xff\xa1a\x90"},
		{name: "JSON Lines", line: "convert -to cbor", stdin: "{\"a\":1}\r\n\r\n[2]\n3", stdout: "\xa1\x61a\x01\x81\x02\x03"},
		{name: "Neovim's ShaDa", line: "convert -to json", stdin: "\x01\xce\x70\x00\x00\x00\x04\x81\xa1a\x01\x04\xce\x70\x00\x00\x01\x04\x92\x00\xa1x",
			stdout: "1\n1879048192\n4\n{\"a\":1}\n4\n1879048193\n4\n[0,\"x\"]\n"},
		{name: "no values", line: "convert -to cbor"},
		{name: "JSON keeps its digits", line: "convert -to jsonl", stdin: `[ 1.10, 0.12345678901234567890, "<" ]`, stdout: "[1.10,0.12345678901234567890,\"<\"]\n"},
		{name: "indentation", line: "convert -indent -to JSON", stdin: `{"a":[1]}`, stdout: "{\n  \"a\": [\n    1\n  ]\n}\n"},
		{name: "floats stay floats", line: fromCBOR + "json", stdin: "\x82\xf9\x3c\x00\xfa\x3d\xcc\xcc\xcd", stdout: "[1.0,0.1]\n"},
		{name: "floats keep their width", line: fromCBOR + "msgpack", stdin: "\xfa\x3d\xcc\xcc\xcd", stdout: "\xca\x3d\xcc\xcc\xcd"},
		{name: "so do marked ones", line: "convert -to json", stdin: "\xd9\xd9\xf7\xfa\x3d\xcc\xcc\xcd", stdout: "0.1\n"},
		{name: "indefinite lengths", line: fromCBOR + "msgpack", stdin: "\x9f\x9f\x7f\x61a\x61b\xff\xff\xff", stdout: "\x91\x91\xa2ab"},
		{name: "bytes and times", line: fromCBOR + "json", stdin: "\x82\x42hi\xc1\x01", stdout: "[\"aGk=\",\"1970-01-01T00:00:01Z\"]\n"},
		{name: "zones in CBOR", line: "convert -to cbor", stdin: ":2022-04-30T10:55:25+02:00", stdout: "\xc0\x78\x192022-04-30T10:55:25+02:00"},
		{name: "scalar keys", line: fromCBOR + "json", stdin: "\xa3\x20\x01\xf5\x02\xf6\x03", stdout: "{\"-1\":1,\"true\":2,\"null\":3}\n"},
		{name: "any key in binary", line: fromCBOR + "msgpack", stdin: "\xa1\x81\x01\x02", stdout: "\x81\x91\x01\x02"},
		{name: "tags in CBOR", line: fromCBOR + "cbor", stdin: "\xd8\x20\xf0", stdout: "\xd8\x20\xf0"},
		{name: "extensions", line: fromMsgpack + "msgpack", stdin: "\xd4\xf0x", stdout: "\xd4\xf0x"},
		{name: "big integers", line: "convert -to msgpack", stdin: "18446744073709551616", stdout: "\xb418446744073709551616"},
		{name: "to kv", line: "convert -to kv", stdin: `{"a":[1.0,"1"]} 2`, stdout: "a.0:1.0\na.1:\"1\"\n---\n:2\n---\n"},
		{name: "from kv in any order", line: "convert -to json", stdin: "a.1:x\nb:007\na.0:1\n---\nc:[]", stdout: "{\"a\":[1,\"x\"],\"b\":\"007\"}\n{\"c\":[]}\n"},
		{name: "UTF-16 with a mark", line: "convert -to json", stdin: inUTF16(binary.LittleEndian, "\ufeff[\"é😀\"]"), stdout: "[\"é😀\"]\n"},
		{name: "UTF-16 without one", line: "convert -to json", stdin: inUTF16(binary.BigEndian, `{"a":1}`), stdout: "{\"a\":1}\n"},
		{name: "UTF-16 kv", line: "convert -from kv -to json", stdin: inUTF16(binary.LittleEndian, "a:1\r\n"), stdout: "{\"a\":1}\n"},
		{name: "comments", line: "convert -from jsonc -to jsonc", stdin: "// a\n{\"b\": [1.0, /* c */],} 2 // d", stdout: "{\"b\":[1.0]}\n2\n"},
		{name: "comments in UTF-16", line: "convert -from jsonc -to json", stdin: inUTF16(binary.LittleEndian, "\ufeff// é\r\n[1,]"), stdout: "[1]\n"},
		{name: "lossy", line: fromCBOR + "json -lossy", stdin: "\x84\xd8\x20\x01\xf9\x7e\x00\xf0\x61\xff", stdout: "[1,null,null,\"\ufffd\"]\n"},
		{name: "lossy extension", line: fromMsgpack + "cbor -lossy", stdin: "\xd4\x07x", stdout: "\x41x"},

		{name: "a tag", line: fromCBOR + "json", stdin: "\xa1\x61a\x81\xd8\x20\x01", status: 1, stderr: "a[0]: the format has no tags, so cannot hold tag 32; -lossy drops the tag (offset 4)"},
		{name: "NaN", line: fromCBOR + "json", stdin: "\x01\xa1\x05\xf9\x7e\x00", stdout: "1\n", status: 1, stderr: "[5]: JSON has no NaN"},
		{name: "an extension", line: fromMsgpack + "binc", stdin: "\x91\xd4\xf0x", status: 1, stderr: "[0]: extension number -16"},
		{name: "an array as a key", line: fromCBOR + "kv -lossy", stdin: "\x81\xa1\x80\x01", status: 1, stderr: "[0]: a key is of kind array"},
		{name: "invalid UTF-8", line: fromMsgpack + "cbor", stdin: "\x91\xa1\xff", status: 1, stderr: "[0]: the string is not valid UTF-8"},
		{name: "invalid UTF-8 in JSON", line: "convert -to kv", stdin: "[\"caf\xe9\"]", status: 1, stderr: "UTF-8"},
		{name: "half a surrogate", line: "convert -from json -to json", stdin: "\"\x00\x00\xd8\"\x00", status: 1, stderr: "half a surrogate pair (offset 2)"},
		{name: "bad JSON", line: "convert -to cbor", stdin: "{\"a\":\n[1,x]}", status: 1, stderr: "line 2, column 4"},
		{name: "truncation", line: fromCBOR + "json", stdin: "\x9b\x00\x00\x00\x00\x01\x00\x00\x00\x01", status: 1, stderr: "[1]: unexpected end of input"},
		{name: "depth", line: fromCBOR + "json", stdin: strings.Repeat("\x81", 1e5), status: 1, stderr: "nesting depth"},
		{name: "a gap in kv", line: "convert -to json", stdin: "b.0:1\nb.2:1", status: 1, stderr: "b: index 2"},
		{name: "escapes in a message", line: "convert -to json", stdin: "[\x1b]", status: 1, stderr: `\x1b`},
		{name: "damaged content", line: "convert -to json", stdin: "\xa2\x62id\x01\x64name", status: 1, stderr: "the closest is cbor; give -from"},
		{name: "prose", line: "convert -to json", stdin: "hello there\n", status: 1, stderr: "none of the formats"},
		{name: "a comment before JSON", line: "convert -to json", stdin: "// note\n{}", status: 1, stderr: "JSON has no comments (see -from jsonc)"},
		{name: "a trailing comma", line: "convert -to json", stdin: "[1,]", status: 1, stderr: "no trailing comma (see -from jsonc)"},
		{name: "a fault after a comment", line: "convert -from jsonc -to kv", stdin: "// a\n[/* é */ x]", status: 1, stderr: "line 2, column 10, offset 15"},
		{name: "a comment with no end", line: "convert -from jsonc -to json", stdin: "1 /* a", stdout: "1\n", status: 1, stderr: "the comment has no end"},
		{name: "a NUL in kv", line: "convert -to json", stdin: "a:x\x00y\n", status: 1, stderr: "a NUL byte"},
		{name: "old line ends in kv", line: "convert -to json", stdin: "a:1\rb:2\r", status: 1, stderr: "a carriage return"},
		{name: "no file", line: "convert -to json no-such-file", status: 1, stderr: "no-such-file"},

		{name: "ambiguous content", line: "convert -to json", stdin: "\x80", status: 2, stderr: "it reads as cbor and as msgpack; give -from"},
		{name: "no target", line: "convert", status: 2, stderr: "-to is missing"},
		{name: "compact", line: "convert -to compact", status: 2, stderr: "needs its Go type"},
		{name: "unknown format", line: "convert -to xml", status: 2, stderr: "want json, cbor"},
		{name: "two files", line: "convert -to json a b", status: 2, stderr: "at most one"},
		{name: "unknown command", line: "frob", status: 2, stderr: "Commands:"},
	} {
		s.check(t)
	}
}

func TestHelpGoesToStandardOutput(t *testing.T) {
	lines := [][]string{{"-h"}}
	for _, cmd := range commands {
		lines = append(lines, []string{cmd.name, "-h"}, []string{"help", cmd.name})
	}
	for _, args := range lines {
		var stdout, stderr strings.Builder
		if status := run(&console{nil, &stdout, &stderr}, args); status != 0 || !strings.HasPrefix(stdout.String(), "Usage: godwit") || stderr.Len() > 0 {
			t.Errorf("%v: got %d, %q, %q", args, status, &stdout, &stderr)
		}
	}
}

func TestConvertReplacesItsOutputOnlyOnSuccess(t *testing.T) {
	t.Chdir(t.TempDir())
	holds := func(want string) {
		t.Helper()
		got, err := os.ReadFile("data.cbor")
		if names, _ := filepath.Glob("*"); string(got) != want || err != nil || len(names) != 1 {
			t.Errorf("the file holds %q, %v, among %v; want %q alone", got, err, names, want)
		}
	}
	if err := os.WriteFile("data.cbor", []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	session{line: "convert -o data.cbor", stdin: "[1] [2", status: 1, stderr: "unexpected end"}.check(t)
	holds("old")
	session{line: "convert -o data.cbor", stdin: "[]"}.check(t)
	holds("\x80")
	session{name: "in place", line: "convert data.cbor -to json -o data.cbor"}.check(t)
	holds("[]\n")
	if info, err := os.Stat("data.cbor"); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the file's mode is lost: %v, %v", info, err)
	}
}

func TestConvertAnswersBeforeItsInputEnds(t *testing.T) {
	stdin, feed := io.Pipe()
	results, stdout := io.Pipe()
	go func() {
		run(&console{stdin, stdout, io.Discard}, strings.Fields("convert -from json -to json"))
		stdout.Close()
	}()
	defer feed.Close()
	for _, want := range []string{"[1]\n", "{\"a\":2}\n"} {
		if _, err := io.WriteString(feed, want); err != nil {
			t.Fatal(err)
		}
		if got, err := bufio.NewReader(results).ReadBytes('\n'); err != nil || !bytes.Equal(got, []byte(want)) {
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestTheExtensionJSONCAllowsComments(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "settings.JSONC", "{\"a\": 1, // one\n}")
	session{line: "convert -to kv settings.JSONC", stdout: "a:1\n---\n"}.check(t)
	var out strings.Builder
	if status := run(&console{nil, &out, &out}, []string{"inspect", "settings.JSONC"}); status != exitOK || !strings.Contains(out.String(), `key "a"`) {
		t.Errorf("inspect gives status %d and\n%s", status, &out)
	}
}
