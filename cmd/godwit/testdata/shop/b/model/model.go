package model

type User struct{ Age int }
