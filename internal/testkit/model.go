// Package testkit makes random types, values and damaged input, and checks that
// back ends agree on them. It imports no format, so any package's tests can use it.
//
//	g := testkit.New(seed, testkit.ModelOf(format))
//	testkit.Pair{Format: format}.Check(t, g, g.Type())
package testkit

import (
	"math/rand/v2"

	"github.com/godwit-codec/godwit"
)

// A Model says what a format can hold. The zero Model is that of encoding/json.
type Model struct {
	ScalarKeys  bool // bools and floats as map keys
	AnyKeys     bool // arrays, structs and interfaces as map keys
	Complex     bool
	NonFinite   bool // NaN and the infinities
	InvalidUTF8 bool
	FarTimes    bool // years outside 0 to 9999
	// RichAny says that an any gives back integers, bytes and times. Otherwise
	// it gives back what JSON does.
	RichAny bool
	// NoAny leaves interfaces out of types.
	NoAny bool
	// OnlyDataInAny says that an any may hold only what decoding gives.
	OnlyDataInAny bool
	// NilIsEmpty says that nil and empty collections are written alike.
	NilIsEmpty bool
}

// ModelOf returns the model of one of Godwit's formats.
func ModelOf(f godwit.Format) Model {
	m := Model{ScalarKeys: true, AnyKeys: true, Complex: true, NonFinite: true, InvalidUTF8: true, FarTimes: true, RichAny: true}
	switch f.String() {
	case "json":
		return Model{}
	case "kv":
		m.AnyKeys, m.FarTimes = false, false
	case "cbor":
		m.FarTimes = false
	case "compact":
		m.OnlyDataInAny, m.NilIsEmpty = true, true
	}
	return m
}

// A Gen makes types, values and damage. Equal seeds give equal results.
type Gen struct {
	*rand.Rand
	Model

	// Lossless keeps to types and values that survive a round trip. Otherwise
	// names may clash, omitted fields hold values, an any holds anything, and a
	// few values fail to encode.
	Lossless bool

	names int // field names so far
}

// New returns a Gen for the formats that m describes.
func New(seed uint64, m Model) *Gen {
	return &Gen{Rand: rand.New(rand.NewPCG(seed, 0x60d317)), Model: m}
}

// OneIn reports true about once in n calls.
func (g *Gen) OneIn(n int) bool { return g.IntN(n) == 0 }

// Pick returns one of choices.
func Pick[T any](g *Gen, choices ...T) T { return choices[g.IntN(len(choices))] }
