package config

// KV holds the settings of package kv.
type KV struct{}
