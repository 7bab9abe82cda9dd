package model

import "example.com/shop/a/internal/secret"

type User struct {
	base
	Name  string
	Token secret.Token
	Inner hidden
}

type base struct{ ID int }

type hidden struct{ N int }
