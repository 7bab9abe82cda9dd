//go:build !purego

package jsonwire

// NEON is part of every arm64 CPU.
const hasKernels = true
