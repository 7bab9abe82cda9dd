//go:build !goexperiment.jsonv2

package jsontoken

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/plan"
)

// OnV2 says that the toolchain's encoding/json is built on encoding/json/v2, and so
// knows more methods and tag options.
const OnV2 = false

// FieldOptions reads the tag options that only the toolchain's encoding/json knows.
var FieldOptions plan.FieldOptions

func interfaceMethods() []method { return classicMethods() }

func streamingRule(*plan.Builder, *plan.Node) bool { return false }

// Streams reports whether t has MarshalJSONTo, or for decoding UnmarshalJSONFrom, and the
// toolchain's encoding/json calls that.
func Streams(reflect.Type, bool) bool { return false }
