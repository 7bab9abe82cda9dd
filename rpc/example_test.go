package rpc_test

import (
	"fmt"
	"log"
	"net"
	netrpc "net/rpc"
	"strings"

	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/rpc"
)

type Crier struct{}

func (Crier) Shout(text string, reply *string) error {
	*reply = strings.ToUpper(text)
	return nil
}

func Example() {
	clientConn, serverConn := net.Pipe()

	server := netrpc.NewServer()
	if err := server.Register(Crier{}); err != nil {
		log.Fatal(err)
	}
	codec, err := rpc.NewServerCodec(cbor.Format, serverConn)
	if err != nil {
		log.Fatal(err)
	}
	go server.ServeCodec(codec)

	client, err := rpc.NewClient(cbor.Format, clientConn)
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()

	var reply string
	err = client.Call("Crier.Shout", "high tide", &reply)
	fmt.Println(reply, err)
	// Output: HIGH TIDE <nil>
}
