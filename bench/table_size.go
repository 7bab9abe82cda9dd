package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

func init() {
	register(table{name: "binary-size", title: "What one format adds to a stripped program that already uses fmt", measure: measureSize})
}

const sizeLimit = 1_000_000

// sizeProgram takes an import and the statements that use it.
const sizeProgram = `package main

import (
	"fmt"
	"os"
	%s
)

type record struct {
	Name string
	Args []string
}

func main() {
	v := record{"size", os.Args}
	%s
	fmt.Println(v)
}
`

const sizeRoundTrip = `data, err := format.Marshal(&v)
	fmt.Println(err, format.Unmarshal(data, &v))`

func measureSize(s *settings) (report, error) {
	if len(s.workloads) > 0 {
		return report{}, nil
	}
	dir, err := os.MkdirTemp("", "godwit-size")
	if err != nil {
		return report{}, err
	}
	defer os.RemoveAll(dir)
	base, err := strippedSize(dir, fmt.Sprintf(sizeProgram, "", ""))
	if err != nil {
		return report{}, err
	}
	growth := func(path string) (int64, error) {
		size, err := strippedSize(dir, fmt.Sprintf(sizeProgram, fmt.Sprintf("format %q", path), sizeRoundTrip))
		return size - base, err
	}
	kilobytes := func(n int64) string { return fmt.Sprintf("%d kB", n/1000) }

	g := grid{{"package", "growth", "target"}}
	for _, f := range formats {
		n, err := growth("github.com/godwit-codec/godwit/" + f.name)
		if err != nil {
			return report{}, err
		}
		g.add(f.name, kilobytes(n), kilobytes(sizeLimit)+verdict(n <= sizeLimit))
	}
	if !s.oursOnly {
		for _, path := range []string{"encoding/json", "github.com/fxamacker/cbor/v2", "github.com/goccy/go-json"} {
			n, err := growth(path)
			if err != nil {
				return report{}, err
			}
			g.add(path, kilobytes(n))
		}
	}
	return report{summary: []grid{g}}, nil
}

// strippedSize builds a program in dir, with the imports of the module in the
// working directory.
func strippedSize(dir, program string) (int64, error) {
	source, binary := filepath.Join(dir, "main.go"), filepath.Join(dir, "main.exe")
	if err := os.WriteFile(source, []byte(program), 0o666); err != nil {
		return 0, err
	}
	if out, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", binary, source).CombinedOutput(); err != nil {
		return 0, fmt.Errorf("go build: %w: %s", err, out)
	}
	info, err := os.Stat(binary)
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}
