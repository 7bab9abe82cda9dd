package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// writeDocs puts each report between its markers in performance.md, and draws
// speed.svg if every table that it shows was run.
func writeDocs(s *settings, reports []report) error {
	path := filepath.Join(s.docs, "performance.md")
	old, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		old = []byte("# Performance\n")
	} else if err != nil {
		return err
	}
	page, err := splice(string(old), "machine", "Machine", machine(s))
	if err != nil {
		return err
	}
	for _, r := range reports {
		page, err = splice(page, r.table.name, r.table.title, r.markdown())
		if err != nil {
			return err
		}
	}
	if err := os.WriteFile(path, []byte(page), 0o666); err != nil {
		return err
	}

	if slices.ContainsFunc(tables, func(t table) bool { return t.charted && !s.tables.match(t.name) }) {
		return nil
	}
	charted := slices.DeleteFunc(slices.Clone(reports), func(r report) bool { return !r.table.charted })
	return os.WriteFile(filepath.Join(s.docs, "speed.svg"), []byte(chart(charted)), 0o666)
}

// splice replaces what stands between <!-- bench:name --> and <!-- /bench:name -->.
// A page without those markers gains a section at its end.
func splice(page, name, title, body string) (string, error) {
	begin, end := "<!-- bench:"+name+" -->", "<!-- /bench:"+name+" -->"
	before, rest, found := strings.Cut(page, begin)
	if !found {
		before, rest = page+"\n## "+title+"\n\n", end+"\n"
	}
	_, after, found := strings.Cut(rest, end)
	if !found {
		return "", fmt.Errorf("performance.md has %s with no %s after it", begin, end)
	}
	return before + begin + "\n" + body + end + after, nil
}

func (r report) markdown() string {
	text := strings.Join(collect(r.summary, grid.markdown), "\n") + "\n"
	if len(r.detail) > 0 {
		text += "<details><summary>Times, allocations and sizes</summary>\n\n" +
			strings.Join(collect(r.detail, grid.markdown), "\n") + "\n</details>\n\n"
	}
	return text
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
