// Package feature has one record three times: plain, with a required field and
// with a field that has marshalers. Timing one against another shows what a
// feature costs the rest of its struct.
package feature

//go:generate go run github.com/godwit-codec/godwit/cmd/godwit gen -formats json,cbor,msgpack,compact

import (
	"errors"
	"time"
)

// Plain is a payment that uses no feature.
type Plain struct {
	ID          int64         `json:"id"`
	Customer    string        `json:"customer"`
	Description string        `json:"description"`
	Amount      float64       `json:"amount"`
	Currency    string        `json:"currency"`
	Status      string        `json:"status"`
	Timeout     time.Duration `json:"timeout"`
	Attempts    int           `json:"attempts"`
	Live        bool          `json:"live"`
	Items       []string      `json:"items"`
	Country     string        `json:"country"`
	Created     int64         `json:"created"`
}

// Required is Plain with one required field.
type Required struct {
	ID          int64         `godwit:"id,required"`
	Customer    string        `json:"customer"`
	Description string        `json:"description"`
	Amount      float64       `json:"amount"`
	Currency    string        `json:"currency"`
	Status      string        `json:"status"`
	Timeout     time.Duration `json:"timeout"`
	Attempts    int           `json:"attempts"`
	Live        bool          `json:"live"`
	Items       []string      `json:"items"`
	Country     string        `json:"country"`
	Created     int64         `json:"created"`
}

// Marshaled is Plain with one field that has marshalers.
type Marshaled struct {
	ID          int64         `json:"id"`
	Customer    string        `json:"customer"`
	Description string        `json:"description"`
	Amount      float64       `json:"amount"`
	Currency    string        `json:"currency"`
	Status      Status        `json:"status"`
	Timeout     time.Duration `json:"timeout"`
	Attempts    int           `json:"attempts"`
	Live        bool          `json:"live"`
	Items       []string      `json:"items"`
	Country     string        `json:"country"`
	Created     int64         `json:"created"`
}

// A Status is one of a few words. Its methods do next to nothing, so that what
// is timed is the way to them.
type Status string

var statuses = [...]struct {
	status Status
	text   []byte
}{{"paid", []byte("paid")}, {"pending", []byte("pending")}, {"shipped", []byte("shipped")}, {"cancelled", []byte("cancelled")}}

var errStatus = errors.New("feature: unknown status")

// MarshalText returns the word, which the caller must not change.
func (s Status) MarshalText() ([]byte, error) {
	for i := range statuses {
		if statuses[i].status == s {
			return statuses[i].text, nil
		}
	}
	return nil, errStatus
}

// UnmarshalText is the inverse of MarshalText.
func (s *Status) UnmarshalText(text []byte) error {
	for i := range statuses {
		if string(statuses[i].status) == string(text) {
			*s = statuses[i].status
			return nil
		}
	}
	return errStatus
}
