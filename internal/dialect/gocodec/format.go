// Package gocodec gives Go values the meaning that go-codec v1.3.2 gives them.
// Package codec is its public face.
//
// It defines five formats of its own over Godwit's engines. Each has go-codec's
// rules for planning a type (types.go, fields.go), go-codec's dialect of the
// wire format (dialects.go), and a walker that takes the place of package walk
// (encode*.go, decode*.go). The engines run the plain cases, on which the two
// libraries agree, and hand the others to that walker.
package gocodec

import (
	"reflect"
	"sync/atomic"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/json/jsonengine"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedengine"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A Format is the kind of a handle.
type Format uint8

// The formats.
const (
	JSON Format = iota
	CBOR
	Msgpack
	Binc
	Simple
)

// Formats lists them all.
var Formats = [...]Format{JSON, CBOR, Msgpack, Binc, Simple}

// String returns the name of f, which is also that of Godwit's own format.
func (f Format) String() string { return [...]string{"json", "cbor", "msgpack", "binc", "simple"}[f] }

var formats [len(Formats)]struct {
	core.Format
	// recent holds the profile that was last asked for in each direction, which
	// saves a new handle from hashing a Config.
	recent [2]atomic.Pointer[binding]
}

func init() {
	json := jsonengine.Driver
	json.Traits, json.Framed = JSON.traits(), false
	json.Traits.Text, json.Traits.Keys = true, jsonengine.Driver.Traits.Keys
	json.NewReader = func(*core.Profile) token.Reader { return &jsontoken.Reader{Loose: looseJSON{}} }
	formats[JSON].Format = core.NewFormat(&json)

	for f, spec := range map[Format]func(*config.Config) taggedtoken.Spec{
		CBOR: cborSpec, Msgpack: msgpackSpec, Binc: bincSpec, Simple: simpleSpec,
	} {
		formats[f].Format = taggedengine.NewFormat(f.traits(), spec)
	}
}

func (f Format) traits() plan.Traits {
	return plan.Traits{Name: f.String(), Plan: f.plan, Walker: walker(f)}
}

// Core returns f as package core knows it. Its profiles must come from a
// [Format.ZeroProfile]'s Config or from [Options].
func (f Format) Core() core.Format { return formats[f].Format }

// ZeroProfile returns the profile that a zero handle uses in one direction.
func (f Format) ZeroProfile(decoding bool) *core.Profile {
	o := Options{Format: f}
	if decoding {
		return o.profile(o.decodeShape(), true)
	}
	return o.profile(o.encodeShape(), false)
}

// A binding is a profile with the shape that led to it.
type binding struct {
	shape   shape
	profile *core.Profile
}

func (o *Options) profile(s shape, decoding bool) *core.Profile {
	recent := &formats[o.Format].recent[0]
	if decoding {
		recent = &formats[o.Format].recent[1]
	}
	if b := recent.Load(); b != nil && b.shape == s {
		return b.profile
	}
	c := s.config()
	p, _ := o.Format.Core().ProfileOf(&c) // it fails only for Config.Invalid
	recent.Store(&binding{s, p})
	return p
}

// walker is the plan.Backend that stands in for package walk.
type walker Format

func (f walker) Encode(w token.Writer, n *plan.Node, v reflect.Value) error {
	return Format(f).encoderOf(w).value(n, v)
}

func (f walker) Decode(r token.Reader, n *plan.Node, v reflect.Value) error {
	return Format(f).decoderOf(r).value(n, v)
}

func (f walker) DecodeEntry(r token.Reader, n *plan.Node, v reflect.Value) (*plan.Field, error) {
	return Format(f).decoderOf(r).structEntry(n, v, plainForm)
}

func (f walker) DecodeMapEntry(r token.Reader, n *plan.Node, v reflect.Value) error {
	return Format(f).decoderOf(r).mapEntry(n, v, newEntry(n), false)
}

// Public describes what package codec declares. That package sets it as it is
// initialized; a program without it has no such types.
var Public struct {
	Raw, RawExt, Selfer reflect.Type
	EncodeSelf          func(selfer any, e *Encoder)
	DecodeSelf          func(selfer any, d *Decoder)
}
