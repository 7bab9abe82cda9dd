package samples

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const root = "../../.."

var tree = os.DirFS(root)

// eachPage runs test on the README and on each page of the manual.
func eachPage(t *testing.T, test func(t *testing.T, page, text string)) {
	for _, pattern := range []string{"README.md", "docs/*.md"} {
		pages, _ := fs.Glob(tree, pattern)
		for _, page := range pages {
			text, err := fs.ReadFile(tree, page)
			if err != nil {
				t.Fatal(err)
			}
			t.Run(path.Base(page), func(t *testing.T) { test(t, page, string(text)) })
		}
	}
}

func TestEverySampleCompiles(t *testing.T) {
	c, total := newCompiler(t), 0
	eachPage(t, func(t *testing.T, page, text string) {
		samples := samplesOf(page, text)
		total += len(samples)
		for _, err := range c.compile(samples) {
			t.Error(err)
		}
	})
	if total == 0 {
		t.Error("no sample was found")
	}
}

func TestAFaultySampleIsReportedAtItsLine(t *testing.T) {
	c := newCompiler(t)
	for source, want := range map[string]string{
		"x := 1\nstrings.Nope()":               "page.md:4: undefined: strings.Nope",
		"type T int\nvar _ T = data":           "page.md:4: cannot use data",
		"if true {":                            "expected",
		"package main\nfunc main() { x := 1 }": "page.md:4: declared and not used",
	} {
		err := errors.Join(c.compile(samplesOf("page.md", "Text\n```go\n"+source+"\n```\n"))...)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", source, err, want)
		}
	}
}

var (
	code        = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	localLink   = regexp.MustCompile(`\]\(([^):#]*)(#[^)]*)?\)`)
	titleLine   = regexp.MustCompile(`(?m)^#+ (.*)`)
	punctuation = regexp.MustCompile(`[^\w -]`)
)

func TestEveryLinkLeadsToAFileAndItsHeading(t *testing.T) {
	eachPage(t, func(t *testing.T, page, text string) {
		for _, link := range localLink.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			file, anchor := page, link[2]
			if link[1] != "" {
				file = path.Join(path.Dir(page), link[1])
			}
			if _, err := fs.Stat(tree, file); err != nil {
				t.Error(err)
			} else if anchor != "" && !slices.Contains(anchorsOf(t, file), anchor) {
				t.Errorf("%s has no heading %s", file, anchor)
			}
		}
	})
}

func anchorsOf(t *testing.T, page string) (anchors []string) {
	text, err := fs.ReadFile(tree, page)
	if err != nil {
		t.Fatal(err)
	}
	for _, title := range titleLine.FindAllSubmatch(text, -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(string(title[1])), "")
		anchors = append(anchors, "#"+strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

// A blank line ends a table, and the rows after it show as text.
func TestEveryTableHasItsHeader(t *testing.T) {
	start := regexp.MustCompile(`(?m)^\r?\n(\|.*)\n(.?.?)`)
	eachPage(t, func(t *testing.T, _, text string) {
		for _, table := range start.FindAllStringSubmatch(text, -1) {
			if table[2] != "|-" {
				t.Errorf("this row is in no table: %s", table[1])
			}
		}
	})
}
