// Package fhir has the types of the synthea_fhir document: a patient's medical
// record, in wide structs that are mostly empty.
//
// The types carry the methods that tinylib/msgp generates. Package generated
// has a copy of types.go for the code that "godwit gen" writes.
package fhir

//go:generate go tool msgp -file types.go -o types_msgp.go -io=false -tests=false -d "tag json"
