//go:build !godwit.safe

package genrt_test

import (
	"time"

	"github.com/godwit-codec/godwit/internal/testkit"
)

// The files version1*_test.go that are marked as generated are what the generator of the first release
// wrote for these types. They stand for the files that users have committed, so
// neither they nor the types may ever change.
type (
	record struct {
		*Base
		Name   string `json:"name,omitempty"`
		Flag   bool
		Small  int8
		Count  uint32
		Wide   int64
		Ratio  float32
		Point  [2]float64
		At     time.Time
		Data   []byte
		Key    [3]byte
		Note   *string
		Kids   []record
		Scores map[string]int
		Other  any
		Maybe  testkit.Maybe `json:",omitzero"`
	}
	Base struct{ ID int }

	// A ledger has every test of omission, and collections of numbers.
	ledger struct {
		Title   string         `json:",omitempty"`
		Open    bool           `json:",omitempty"`
		Rate    float64        `json:",omitempty"`
		Last    *posting       `json:",omitempty"`
		Sums    []int64        `json:",omitempty"`
		ByYear  map[int]uint16 `json:",omitempty"`
		Closed  time.Time      `json:",omitzero"`
		Weights []float32
		Level   testkit.Level
		Seal    testkit.Blob
		Names   map[string]string
	}
	posting struct {
		_struct struct{} `godwit:",toarray" codec:",toarray"` //nolint:unused // its tag is read
		Amount  uint64
		Shares  [5]int32
	}
)
