//go:build !purego

package vector

// Available reports whether the CPU can run the kernels. NEON is part of every arm64 CPU.
const Available = true
