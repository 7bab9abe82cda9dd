module github.com/hashicorp/go-msgpack/v2

go 1.26

require github.com/godwit-codec/godwit v0.0.0

replace github.com/godwit-codec/godwit => ../..
