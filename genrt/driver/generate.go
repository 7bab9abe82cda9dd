// Package driver is what the godwit command's helper calls from inside a user's
// package, which cannot import Godwit's internal packages. It is not for code
// written by hand, and may change in any release.
package driver

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	// A vendored Godwit holds only what the command imports.
	_ "github.com/godwit-codec/godwit/genrt/gencompact"
	_ "github.com/godwit-codec/godwit/genrt/genjson"
	_ "github.com/godwit-codec/godwit/genrt/genkv"
	_ "github.com/godwit-codec/godwit/genrt/gentagged"
	"github.com/godwit-codec/godwit/internal/gen"
	"github.com/godwit-codec/godwit/internal/gen/job"
)

// Generate answers a request from "godwit gen". marker is a struct with one
// unexported field, which tells its package, and each of pointers points to a
// type of the request.
func Generate(request string, marker any, pointers ...any) ([]byte, error) {
	var r job.Request
	decoder := json.NewDecoder(strings.NewReader(request))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&r); err != nil {
		return nil, fmt.Errorf("the command is newer than the module's Godwit; run it as \"go tool godwit\": %w", err)
	}
	var types []reflect.Type
	for _, pointer := range pointers {
		types = append(types, reflect.TypeOf(pointer).Elem())
	}
	result, err := gen.Generate(&r, reflect.TypeOf(marker).Field(0).PkgPath, types)
	if err != nil {
		return nil, err
	}
	return json.Marshal(result)
}
