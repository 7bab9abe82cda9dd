// Neovim drives an embedded Neovim over MessagePack-RPC, and lets it call back.
// It needs nvim on the PATH:
//
//	go run ./examples/neovim
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os/exec"
	"strings"
	"time"

	"github.com/godwit-codec/godwit/msgpack"
	"github.com/godwit-codec/godwit/msgpackrpc"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

// pipes joins a process's output and input. Neovim exits when its input closes.
type pipes struct {
	io.Reader
	io.WriteCloser
}

func run() error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()

	cmd := exec.CommandContext(ctx, "nvim", "--embed", "--headless", "--clean", "-n")
	in, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}

	nvim := msgpackrpc.NewPeer(pipes{out, in}, msgpackrpc.Handle("shout", strings.ToUpper))
	return errors.Join(edit(ctx, nvim), nvim.Close(), nvim.Wait(), cmd.Wait())
}

func edit(ctx context.Context, nvim *msgpackrpc.Peer) error {
	// A buffer's handle is an extension value, which goes back as it came.
	var buffer msgpack.Ext
	if err := nvim.Call(ctx, "nvim_get_current_buf", &buffer); err != nil {
		return err
	}
	if err := nvim.Call(ctx, "nvim_buf_set_lines", nil, buffer, 0, -1, true, []string{"knot", "godwit", "dunlin"}); err != nil {
		return err
	}

	// While this call waits, Neovim calls "shout" on channel 1, its standard streams.
	if err := nvim.Call(ctx, "nvim_command", nil, `%s/godwit/\=rpcrequest(1, "shout", submatch(0))/`); err != nil {
		return err
	}

	var lines []string
	if err := nvim.Call(ctx, "nvim_buf_get_lines", &lines, buffer, 0, -1, true); err != nil {
		return err
	}
	fmt.Println(lines)

	err := nvim.Call(ctx, "nvim_buf_get_lines", nil, buffer, 7, 9, true)
	if remote, ok := errors.AsType[*msgpackrpc.Error](err); ok {
		fmt.Println("Neovim says:", remote)
		return nil
	}
	return err
}
