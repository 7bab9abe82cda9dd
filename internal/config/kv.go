package config

// KV holds the settings of package kv.
type KV struct {
	// FixedFloats says that floats have exactly FloatDigits digits after the point.
	FixedFloats bool
	FloatDigits int
}
