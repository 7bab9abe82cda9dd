//go:build go1.18

package builds

type Modern struct{ N int }
