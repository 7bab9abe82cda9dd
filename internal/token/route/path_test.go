package route_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/token/route"
)

func TestAPathIsPrintedAsItIsParsed(t *testing.T) {
	var p route.Path
	for text, want := range map[string]string{
		"": "", ".": "", ".a": "a", `["a"].b`: "a.b", `["\u00e9\x41"]`: "éA",
		"users[2].address": "", "[0].é_-$@1": "", `[""]["a.b"]["\n"]["]\"]"]["\xff"].c`: "",
		"s[-1][007][0.5][1e+21][true][nil].-7": "",
	} {
		if want == "" && text != "." {
			want = text
		}
		if err := p.Parse(text); err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := fault.Finish(p.Wrap(io.EOF, len(p.Steps)), "").Path; got != want {
			t.Errorf("%s is printed as %s, want %s", text, got, want)
		}
	}
}

func TestAMalformedPathIsExplained(t *testing.T) {
	for text, want := range map[string]string{
		"a.":      "byte 2: want a key after the dot",
		"a..b":    "byte 2: want a key after the dot",
		"a.[0]":   "byte 2: want a key after the dot",
		"a b":     "byte 1: a key with other characters",
		"/a/0":    "byte 0: a key with other characters",
		"a.#":     "byte 2: a key with other characters",
		"a\xff":   "byte 1: a key with other characters",
		"[0]a":    "byte 3: want . or [ after ]",
		"a[":      "byte 2: want an index or a quoted key",
		"a[]":     "byte 2: want an index or a quoted key",
		"a[1":     "byte 3: want an index or a quoted key",
		"a['b']":  "byte 2: want an index or a quoted key",
		"a[*]":    "byte 2: want an index or a quoted key",
		"a[1:3]":  "byte 3: want an index or a quoted key",
		`a["b"`:   "byte 4: want a key quoted as in Go",
		`a["\q"]`: "byte 3: want a key quoted as in Go",
		"a[?]":    "[?] stands for a key that no path can spell",
		"a[...]":  "[...] stands for steps that are left out",
	} {
		err := new(route.Path).Parse(text)
		if !errors.Is(err, fault.ErrUsage) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
