//go:build other

package dep

type kind = float32

type Foreign []string
