package jsonwire

import (
	"bytes"
	"encoding/json"
	"errors"
	"runtime"
	"strings"
	"testing"
)

const testDepth = 10000

var documents = []string{
	` {"a" : [1, -2.5e+3, 0, true, false, null, "x\n\u00e9<é\u2028"], "b":{ }, "c":[ ],` + "\r\n\t" + `"\"":{"d":[[{}]]}} ` + "\n",
	`-0.10E-2 `, `"text & ` + "\u2029" + `" `, `null`, `[123456789012345678901234567890,-0]`,
	strings.Repeat(`[{"a":`, 40) + `[[]]` + strings.Repeat(`}]`, 40),
}

func checkDocument(t *testing.T, data []byte) {
	at, fault := Check(data, 0, testDepth)
	var syntax *json.SyntaxError
	if errors.As(json.Unmarshal(data, new(json.RawMessage)), &syntax) != (fault != OK) {
		t.Fatalf("Check(%q) = %d, %d; want %v", data, at, fault, syntax)
	}

	var s Scanner
	wantAt, wantFault := Skip(data, 0, testDepth)
	for n := 0; ; n++ {
		if at, fault := s.Scan(data[:n], testDepth, n == len(data)); fault == OK || at < n || n == len(data) {
			if at != wantAt || fault != wantFault {
				t.Fatalf("%q a byte at a time gives %d, %d; want %d, %d", data, at, fault, wantAt, wantFault)
			}
			break
		}
	}

	if !strings.HasPrefix(runtime.Version(), "go1.26") {
		return // later versions word errors and lay out text differently
	}
	if fault != OK {
		message := Explain(data, at, fault, true)
		if int64(min(at+1, len(data))) != syntax.Offset || at < len(data) && data[at] < 0x80 && !strings.HasPrefix(message, syntax.Error()) {
			t.Fatalf("%q: %s (index %d); want %v (offset %d)", data, message, at, syntax, syntax.Offset)
		}
		return
	}
	var compact, indented, escaped bytes.Buffer
	json.HTMLEscape(&escaped, data)
	if err := errors.Join(json.Compact(&compact, data), json.Indent(&indented, data, ">", "\t")); err != nil {
		t.Fatal(err)
	}
	for want, got := range map[*bytes.Buffer][]byte{
		&compact: AppendCompact(nil, data), &indented: AppendIndent(nil, data, ">", "\t"), &escaped: AppendHTMLEscaped(nil, data),
	} {
		if !bytes.Equal(got, want.Bytes()) {
			t.Fatalf("%q is laid out as %q, want %q", data, got, want)
		}
	}
}

func TestDamagedDocumentsMatchEncodingJSON(t *testing.T) {
	for _, doc := range documents {
		for i := range len(doc) {
			checkDocument(t, []byte(doc[:i+1]))
			checkDocument(t, []byte(doc[:i]+doc[i+1:]))
			for _, c := range []byte(" \n\x00\x0b\"\\/,:[]{}-+.01eEutfn\xff") {
				checkDocument(t, []byte(doc[:i]+string([]byte{c})+doc[i+1:]))
			}
		}
	}
}

func FuzzScan(f *testing.F) {
	for _, doc := range documents {
		f.Add([]byte(doc))
	}
	f.Fuzz(checkDocument)
}

func TestDepthLimit(t *testing.T) {
	data := []byte(strings.Repeat("[", 200) + strings.Repeat("]", 200))
	if _, fault := Skip(data, 0, 200); fault != OK {
		t.Errorf("at the limit: fault %d", fault)
	}
	if at, fault := Skip(data, 0, 199); fault != TooDeep || at != 199 {
		t.Errorf("over the limit: fault %d at %d", fault, at)
	}
}

// Each byte that the scanner has passed is overwritten, so that reading one
// again would give a fault.
func TestScannerDoesNotGoBack(t *testing.T) {
	const lookBack = 8
	for _, unit := range []string{"1", " ", "[", "a", `\u00e9`, "語"} {
		opening := `["`
		if strings.Contains("1 [", unit) {
			opening = "["
		}
		data := []byte(opening + strings.Repeat(unit, 500))
		var s Scanner
		for n := range data {
			clear(data[:max(0, n-lookBack)])
			if at, fault := s.Scan(data[:n], testDepth, false); at != n || fault == OK {
				t.Fatalf("after %d bytes of %q: fault %d at %d", n, unit, fault, at)
			}
		}
	}
}

func TestExplainNamesTheCause(t *testing.T) {
	for input, want := range map[string]string{
		"":                     "the input is empty",
		BOM + " \n":            "the input is empty",
		"\xff\xfe{\x00}\x00":   "the input looks like UTF-16",
		"\xfe\xff\x00{\x00}":   "UTF-16",
		"{\x00}\x00":           "UTF-16",
		"\x00[\x00]":           "UTF-16",
		"{\r\n  // note\r\n}":  "JSON has no comments",
		"```json\n{}\n```":     "Markdown code fence",
		"\x1b[32m{}":           "colour codes",
		`[1 /* one */]`:        "JSON has no comments",
		BOM + `["é",]`:         "JSON allows no trailing comma",
		"{\"a\":1,\n}":         "JSON allows no trailing comma",
		`{'a':1}`:              "single quotes",
		`{“a”:1}`:              "curly quotes",
		`{info:1}`:             "keys must be in double quotes",
		`[NaN]`:                "JSON has no NaN",
		`[nan]`:                "NaN",
		`-Infinity`:            "Infinity",
		`"C:\Users"`:           "a backslash",
		"{\"a\":1}\n{\"a\":2}": "more than one value",
	} {
		data := []byte(input)
		at, fault := Check(data, SkipBOM(data), testDepth)
		if got := Explain(data, at, fault, true); !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q in it", input, got, want)
		}
	}
}
