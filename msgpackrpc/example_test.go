package msgpackrpc_test

import (
	"context"
	"fmt"
	"net"

	"github.com/godwit-codec/godwit/msgpackrpc"
)

func Example() {
	a, b := net.Pipe()

	// To greet its caller, one end calls back for a name.
	host := msgpackrpc.NewPeer(a, msgpackrpc.Handle("greet",
		func(ctx context.Context, caller *msgpackrpc.Peer, greeting string) (string, error) {
			var name string
			err := caller.Call(ctx, "name", &name)
			return greeting + ", " + name, err
		}))
	defer host.Close()

	guest := msgpackrpc.NewPeer(b, msgpackrpc.Handle("name", func() string { return "Kuaka" }))
	defer guest.Close()

	var reply string
	err := guest.Call(context.Background(), "greet", &reply, "Kia ora")
	fmt.Println(reply, err)
	fmt.Println(guest.Call(context.Background(), "wave", nil))
	// Output:
	// Kia ora, Kuaka <nil>
	// unknown method "wave"
}
