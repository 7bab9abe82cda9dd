package testkit

import (
	"errors"
	"strings"
)

// These types do what reflect.StructOf cannot: have names, methods and cycles.

// ErrHook is what the methods of this package's types fail with.
var ErrHook = errors.New("the hook refuses")

// Named scalars and collections.
type (
	Level  int16
	Name   string
	Ratio  float32
	Octet  uint8
	Blob   []byte
	Names  []Name
	Scores map[Name]Level
)

// Tree refers to itself.
type Tree struct {
	Value    int32
	Next     *Tree
	Children []Tree          `json:"children,omitempty"`
	ByName   map[string]Tree `json:"by_name,omitempty"`
}

// Ping and Pong refer to each other.
type (
	Ping struct{ Pong *Pong }
	Pong struct {
		Pings []Ping
		Note  string
	}
)

// Nest is a slice of itself.
type Nest []Nest

// Boxed is shaped like a pointer, so an interface holds it directly.
type Boxed struct {
	_ struct{}
	P *int
}

// Word has text methods, the marshaler on the value. It refuses to write "fail".
type Word struct{ Text string }

// MarshalText implements encoding.TextMarshaler.
func (w Word) MarshalText() ([]byte, error) {
	if w.Text == "fail" {
		return nil, ErrHook
	}
	return []byte("w=" + w.Text), nil
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (w *Word) UnmarshalText(text []byte) error {
	rest, ok := strings.CutPrefix(string(text), "w=")
	if !ok {
		return ErrHook
	}
	w.Text = rest
	return nil
}

// Stamp has binary methods, all on the pointer, and an appender.
type Stamp struct{ High, Low uint8 }

// AppendBinary implements encoding.BinaryAppender.
func (s *Stamp) AppendBinary(b []byte) ([]byte, error) { return append(b, s.High, s.Low), nil }

// MarshalBinary implements encoding.BinaryMarshaler.
func (s *Stamp) MarshalBinary() ([]byte, error) { return s.AppendBinary(nil) }

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (s *Stamp) UnmarshalBinary(data []byte) error {
	if len(data) != 2 {
		return ErrHook
	}
	s.High, s.Low = data[0], data[1]
	return nil
}

// Maybe decides for itself when omitzero leaves it out.
type Maybe struct {
	Set   bool
	Value int8
}

// IsZero reports whether m holds nothing.
func (m Maybe) IsZero() bool { return !m.Set }
