package config

import "math/bits"

// The default limits.
const (
	DefaultDepth     = 10_000
	DefaultValueSize = 256 << 20

	// One decode may allocate BaseMemory, and MemoryPerByte for each byte of input.
	BaseMemory    = 64 << 20
	MemoryPerByte = 256

	// DepthCeiling bounds the depth option, so that no setting overflows the stack.
	DepthCeiling = 50_000
)

// WatchedDepth is the nesting beyond which the reference alone encodes, and
// looks for cycles as it does.
const WatchedDepth = 256

// Decoding recurses. Each level beyond the first freeLevels is reckoned at
// stackPerLevel bytes, whichever back end reads it, so that all refuse the same input.
const (
	freeLevels    = 32
	stackPerLevel = 2 << 10
)

// ForEncoding takes out of c the limits that only decoding has.
func (c *Config) ForEncoding() { c.MaxMemory, c.MaxValueSize = 0, DefaultValueSize }

// ForDecoding lowers MaxDepth to the nesting whose stack MaxMemory covers.
func (c *Config) ForDecoding() {
	if covered := freeLevels + c.MaxMemory/stackPerLevel; c.MaxMemory > 0 && covered < int64(c.MaxDepth) {
		c.MaxDepth, c.DepthOption = int(covered), "godwit.MaxMemory"
	}
}

// ForPrograms returns the settings that programs are made under to serve c. They have
// none of c's limits, but for MaxDepth rounded down to one of a few values.
func (c *Config) ForPrograms() Config {
	shared := *c
	shared.ForEncoding()
	shared.MaxDepth, shared.DepthOption = 1<<bits.Len(uint(c.MaxDepth))>>1, depthOption
	if c.MaxDepth >= DefaultDepth {
		shared.MaxDepth = max(shared.MaxDepth, DefaultDepth)
	}
	return shared
}
