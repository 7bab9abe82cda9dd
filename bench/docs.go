package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

// writeDocs records a run of every table in the repository at s.root: each cell
// in bench/results.txt, and the means in the chart and in two pages.
func writeDocs(s *settings, reports []report) error {
	var results bytes.Buffer
	fmt.Fprintf(&results, "Written by the benchmark's -write; docs/performance.md has the method.\n%s\n", machine(s))
	for _, r := range reports {
		r.print(&results, false)
	}
	files := map[string][]byte{"bench/results.txt": results.Bytes(), "docs/speed.svg": []byte(chart(headlines(reports)))}
	for page, blocks := range map[string]map[string]string{
		"README.md": {"headline": meansOf(headlines(reports)[:popular]).markdown()},
		"docs/performance.md": {
			"machine": machine(s),
			"means":   meansOf(headlines(reports)).markdown(),
			"others":  otherMeans(reports).markdown(),
			"losses":  losses(reports).markdown(),
		},
	} {
		old, err := os.ReadFile(filepath.Join(s.root, page))
		if err != nil {
			return err
		}
		text := string(old)
		for name, body := range blocks {
			text, err = splice(text, name, body)
			if err != nil {
				return fmt.Errorf("%s: %w", page, err)
			}
		}
		files[page] = []byte(text)
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(s.root, name), content, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// splice replaces what stands between <!-- bench:name --> and <!-- /bench:name -->.
func splice(page, name, body string) (string, error) {
	begin, end := "<!-- bench:"+name+" -->", "<!-- /bench:"+name+" -->"
	before, rest, _ := strings.Cut(page, begin)
	_, after, found := strings.Cut(rest, end)
	if !found {
		return "", fmt.Errorf("there is no %s with %s after it", begin, end)
	}
	return before + begin + "\n" + body + "\n" + end + after, nil
}

// machine describes where and how the figures were taken.
func machine(s *settings) string {
	cpu := "An unknown processor"
	info, _ := os.ReadFile("/proc/cpuinfo") // only Linux has it
	if m := regexp.MustCompile(`model name\s*: (.+)`).FindSubmatch(info); m != nil {
		cpu = string(m[1])
	}
	return fmt.Sprintf("%s, %d cores, %s/%s, %s. Medians of %d rounds of %v.\n",
		cpu, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version(), s.rounds, s.round)
}
