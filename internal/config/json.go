package config

// JSON holds the settings of package json.
type JSON struct{}
