package shape

import "github.com/godwit-codec/godwit/internal/plan"

// The fingerprints in users' generated files are made from these codes. Changing
// one would switch that code off in silence, so entries may only be added.
var (
	kindCodes = [...]string{
		plan.Bool: "bool", plan.Int: "int", plan.Uint: "uint", plan.Float: "float", plan.String: "string",
		plan.Bytes: "bytes", plan.ByteArray: "byte array", plan.Time: "time", plan.Pointer: "pointer",
		plan.Array: "array", plan.Slice: "slice", plan.Map: "map", plan.Struct: "struct",
	}
	omitCodes = [...]int{
		plan.OmitNever: 0, plan.OmitZeroBits: 1, plan.OmitZeroFloat: 2, plan.OmitNil: 3,
		plan.OmitEmptyLen: 4, plan.OmitEmptyMap: 5, plan.OmitOther: 6,
		plan.OmitZeroFloatBits: 1, plan.OmitNoData: 3, // the field's type tells these from the two above
	}
)
