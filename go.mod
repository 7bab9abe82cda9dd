module github.com/godwit-codec/godwit

go 1.26
