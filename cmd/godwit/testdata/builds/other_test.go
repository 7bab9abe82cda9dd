//go:build other

package builds

var gentagged int
