// Package jsonapi holds what the packages with the API of encoding/json share.
package jsonapi

import "github.com/godwit-codec/godwit/internal/format/json/jsonwire"

// A Place is where a Decoder stands among the tokens.
type Place uint8

// The places.
const (
	AtTop Place = iota
	AtFirstElement
	AtElement
	AfterElement
	AtFirstKey
	AtKey
	AfterKey
	AtMember
	AfterMember
)

// Grammar says what each place takes.
var Grammar = [...]struct {
	Want      jsonwire.Fault
	Separator byte  // the comma or colon that must come, if any
	Closer    byte  // the bracket that may come instead
	Next      Place // after the separator, the key or the value
}{
	AtTop:          {jsonwire.WantValue, 0, 0, AtTop},
	AtFirstElement: {jsonwire.WantValue, 0, ']', AfterElement},
	AtElement:      {jsonwire.WantValue, 0, 0, AfterElement},
	AfterElement:   {jsonwire.WantNextElement, ',', ']', AtElement},
	AtFirstKey:     {jsonwire.WantKey, 0, '}', AfterKey},
	AtKey:          {jsonwire.WantKey, 0, 0, AfterKey},
	AfterKey:       {jsonwire.WantColon, ':', 0, AtMember},
	AtMember:       {jsonwire.WantValue, 0, 0, AfterMember},
	AfterMember:    {jsonwire.WantNextMember, ',', '}', AtKey},
}
