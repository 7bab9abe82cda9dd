//go:build !other

package dep

type kind = bool

type Foreign struct{ A int }
