// Package vector holds the assembly kernels that scan text and validate its UTF-8,
// for amd64 and arm64. On other CPUs and under the purego build tag only
// [ValidUTF8] remains, and callers of the rest have portable twins.
package vector
