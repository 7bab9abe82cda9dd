// Package workload holds the values that the benchmark and the
// interoperability tests work on: real documents that ship with Go, and
// synthetic shapes that those lack. Packages below it have the messages.
//
// The types carry the methods that tinylib/msgp generates, which no other
// library looks for. Godwit runs them on its engine. Package generated has a
// copy of types.go for the code that "godwit gen" writes.
package workload

//go:generate go tool msgp -file types.go -o types_msgp.go -io=false -tests=false -d "tag json"
//go:generate go tool msgp -file shapes.go -o shapes_msgp.go -io=false -tests=false -d "tag json"
//go:generate go test -run TestGeneratedTypesAreACopy -update

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/zstd"
)

// NewSmall returns the small workload. Its time has microseconds, as one from a
// database does, since some peers keep no more.
func NewSmall() *Small {
	return &Small{
		Name:     "Marguerite Okafor",
		Phone:    "+44 20 7946 0958",
		Birthday: time.Date(1987, time.June, 21, 14, 7, 33, 482913000, time.UTC),
		Siblings: 3,
		Spouse:   true,
		Money:    18342.57,
	}
}

// testdata returns the folder of the documents. A toolchain that the go command has downloaded
// lacks it, and comes first in PATH, so each go command there is asked.
var testdata = sync.OnceValues(func() (string, error) {
	for _, bin := range filepath.SplitList(os.Getenv("PATH")) {
		ask := exec.Command(filepath.Join(bin, "go"), "env", "GOROOT")
		ask.Env = append(os.Environ(), "GOTOOLCHAIN=local", "GOROOT=")
		root, err := ask.Output()
		if err != nil {
			continue
		}
		folder := filepath.Join(strings.TrimSpace(string(root)), "src/encoding/json/internal/jsontest/testdata")
		if _, err := os.Stat(folder); err == nil {
			return folder, nil
		}
	}
	return "", errors.New("no go command in PATH has the test data of encoding/json")
})

// Text returns a JSON document as published in the Go distribution, such as
// "twitter_status". It needs the go command, to find that distribution. The
// name "small" gives the JSON form of [NewSmall].
func Text(name string) ([]byte, error) {
	if name == "small" {
		return json.Marshal(NewSmall())
	}
	folder, err := testdata()
	if err != nil {
		return nil, err
	}
	packed, err := os.ReadFile(filepath.Join(folder, name+".json.zst"))
	if err != nil {
		return nil, err
	}
	unpacker, err := zstd.NewReader(nil)
	if err != nil {
		return nil, err
	}
	defer unpacker.Close()
	return unpacker.DecodeAll(packed, nil)
}

// Load returns the named document as encoding/json decodes it into a T.
func Load[T any](name string) (*T, error) {
	text, err := Text(name)
	if err != nil {
		return nil, err
	}
	v := new(T)
	if err := json.Unmarshal(text, v); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return v, nil
}
