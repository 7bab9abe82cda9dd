package main

import "time"

type order struct {
	ID     int64     `json:"id"`
	Placed time.Time `json:"placed,omitzero"`
	Done   chan bool
	note   string
}

type page[T any] struct{ Items []T }

// Explaining a type must not run its program.
func init() { panic("init ran") }

func main() {}
