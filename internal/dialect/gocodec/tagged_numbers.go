package gocodec

import (
	"math"
	"math/big"
	"strconv"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/token"
)

// This file reads binary numbers, CBOR's big ones included.

// atBigNumber reports whether the next value has one of the CBOR tags 2 to 5.
func (r *taggedReader) atBigNumber() bool {
	if kind, _ := r.Peek(); kind != token.KindTag {
		return false
	}
	start := r.Mark()
	tag, _ := r.Tag() // Peek has read it
	r.Rewind(start)
	return tag >= tagBignum && tag <= tagBigFloat
}

// bigNumber consumes such a value. An integer is exact, and any other is rounded.
func (r *taggedReader) bigNumber() (z *big.Int, f float64, err error) {
	at := r.Pos
	tag, _ := r.Tag()
	if tag <= tagNegBignum {
		it, err := r.content()
		z = new(big.Int).SetBytes(it.Data)
		if tag == tagNegBignum {
			z.Not(z)
		}
		f, _ = z.Float64()
		return z, f, err
	}
	var parts [2]int64 // the exponent and the mantissa
	n, err := r.Reader.BeginArray()
	if err == nil && n != len(parts) {
		err = fault.New(fault.ErrSyntax, at, "tag %d holds no array of two integers", tag)
	}
	for i := 0; err == nil && i < len(parts); i++ {
		parts[i], err = r.Reader.Int(64)
	}
	if err != nil {
		return nil, 0, err
	}
	exponent := int(min(max(parts[0], -1<<16), 1<<16))
	f = math.Ldexp(float64(parts[1]), exponent)
	if tag == tagDecimal {
		f, _ = strconv.ParseFloat(strconv.FormatInt(parts[1], 10)+"e"+strconv.Itoa(exponent), 64) // out of range is infinite
	}
	if f == math.Trunc(f) && math.Abs(f) < 1<<53 {
		z = big.NewInt(int64(f))
	}
	return z, f, nil
}

func (r *taggedReader) Int(bits int) (int64, error) {
	if !r.atBigNumber() {
		return r.Reader.Int(bits)
	}
	at := r.Pos
	z, _, err := r.bigNumber()
	if err == nil && z != nil && z.IsInt64() && token.FitsInt(z.Int64(), bits) {
		return z.Int64(), nil
	}
	return 0, orOverflow(err, at)
}

func (r *taggedReader) Uint(bits int) (uint64, error) {
	if !r.atBigNumber() {
		return r.Reader.Uint(bits)
	}
	at := r.Pos
	z, _, err := r.bigNumber()
	if err == nil && z != nil && z.IsUint64() && token.FitsUint(z.Uint64(), bits) {
		return z.Uint64(), nil
	}
	return 0, orOverflow(err, at)
}

func orOverflow(err error, at int) error {
	if err != nil {
		return err
	}
	return fault.Overflow(at, "the number")
}

// Float rounds an integer that the target cannot hold exactly.
func (r *taggedReader) Float(bits int) (f float64, err error) {
	kind, _ := r.Peek() // whoever reads the value meets any error again
	at := r.Pos
	switch {
	case kind == token.KindInt:
		var x int64
		x, err = r.Reader.Int(64)
		f = float64(x)
	case kind == token.KindUint:
		var x uint64
		x, err = r.Reader.Uint(64)
		f = float64(x)
	case r.atBigNumber():
		_, f, err = r.bigNumber()
		if math.IsInf(f, 0) {
			err = orOverflow(err, at)
		}
	default:
		return r.Reader.Float(bits)
	}
	if f, fits := token.Narrow(f, bits); fits && err == nil {
		return f, nil
	}
	return 0, orOverflow(err, at)
}
