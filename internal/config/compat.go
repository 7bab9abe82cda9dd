package config

// Compat holds the behaviours of go-codec that package codec asks for.
type Compat struct{}
