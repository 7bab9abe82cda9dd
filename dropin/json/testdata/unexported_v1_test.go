//go:build !goexperiment.jsonv2

package json

type isZeroer interface{ IsZero() bool }
