// Package message holds twelve kinds of message such as services send, of about
// 50 bytes to 3 kB. Their shapes follow public protocols and their contents are
// made up.
//
// The types carry the methods that tinylib/msgp generates. Package generated
// has a copy of types.go for the code that "godwit gen" writes.
package message

//go:generate go tool msgp -file types.go -o types_msgp.go -io=false -tests=false -d "tag json"
