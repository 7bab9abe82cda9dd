package main

import (
	"strings"
	"testing"
)

func TestInspectShowsEachItem(t *testing.T) {
	for _, s := range []session{
		{name: "CBOR", line: "inspect", stdin: "\xa2\x61a\x9f\xd8\x20\x69\x1b[2J\xc2\x9bxyz\x42hi\xff\x07\xc1\x00\x81\xf9\x3c\x00", stdout: `
       0  a2                          map of 2
       1  61 61                         key "a"
       3  9f                            = array
       4  d8 20                           [0] tag 32
       6  69 1b 5b 32 4a c2 9b 78 ..        "\x1b[2J\u009bxyz"
      16  42 68 69                        [1] 2 bytes 6869
      19  ff                            end
      20  07                            key 7
      21  c1 00                         = time 1970-01-01T00:00:00Z
      23  81                          value 2: array of 1
      24  f9 3c 00                      [0] 1.0
`},
		{name: "what reads as something else", line: "inspect", stdin: "\xd9\xd9\xf7\x83\xf7\xf6\xf0", stdout: `
       0  d9 d9 f7                    tag 55799, which marks CBOR
       3  83                          array of 3
       4  f7                            [0] undefined
       5  f6                            [1] null
       6  f0                            [2] simple(16)
`},
		{name: "a bad byte", line: "inspect -from msgpack", stdin: "\x92\x01\xc1a", status: 1, stderr: "[1]: byte 0xc1 starts no value (offset 2)", stdout: `
       0  92                          array of 2
       1  01                            [0] 1
       2  c1 61                       damaged
          ^^ byte 0xc1 starts no value
`},
		{name: "truncation, with no format given", line: "inspect", stdin: "\x82\xa2id\x01\xa4na", status: 1, stderr: "showing the closest, msgpack", stdout: `
       0  82                          map of 2
       1  a2 69 64                      key "id"
       4  01                            = 1
       5  a4 6e 61                    damaged
                   ^^ the input ends here, too soon
`},
		{name: "a bad line", line: "inspect", stdin: "a:1\noops\n", status: 1, stderr: "line 2", stdout: `
       0                              map
       0  61                            key "a"
       2  31                            = 1
       0  61 3a 31 0a 6f 6f 70 73 ..  damaged
                      ^^ the line has no colon; want name:value
`},
		{name: "colour", line: "inspect -color always", stdin: "1", stdout: "\n\x1b[2m       0  \x1b[0m31                          \x1b[36m1\x1b[0m\n"},
		{name: "sizes", line: "inspect -sizes -top 4", stdin: `{"id":1,"rows":[{"name":"a long one"},{"name":"b"}]}`, stdout: `
       bytes   share      values  path
          52  100.0%           1  (all)
          44   84.6%           1  rows
          34   65.4%           2  rows[]
          29   55.8%           2  rows[].name
and 1 more path; -top 0 shows all
`},
		{name: "diagnostic notation", line: "inspect -diag", stdin: "\xa1\x01\x9f\x61\x1b\xff\xc1\x00", stdout: "{1: [_ \"\\u001b\"]}\n1(0)\n"},
		{name: "the notation of damaged input", line: "inspect -diag", stdin: "\x01\xa1\x61a\x82\x02\x1c", status: 1,
			stdout: "1\n{\"a\": [2, \n", stderr: "a[1]: byte 0x1c starts no value (offset 6)"},
		{name: "the notation of another format", line: "inspect -diag -from json", status: 2, stderr: "-diag is for cbor"},
		{name: "two views", line: "inspect -diag -sizes", status: 2, stderr: "not both"},
		{name: "a bad flag", line: "inspect -color red", status: 2, stderr: "want auto"},
	} {
		s.stdout = strings.TrimPrefix(s.stdout, "\n")
		s.check(t)
	}
}
