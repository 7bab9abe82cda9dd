package msgpackrpc_test

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/msgpackrpc"
)

// A buffer is Neovim's handle for one, which it sends as extension 0.
type buffer int

func startNeovim(ctx context.Context, t *testing.T, options ...msgpackrpc.Option) *msgpackrpc.Peer {
	if _, err := exec.LookPath("nvim"); err != nil {
		t.Skip("nvim is not installed")
	}
	home := t.TempDir()
	cmd := exec.CommandContext(ctx, "nvim", "--embed", "--headless", "--clean", "-n")
	cmd.Dir, cmd.Stderr = home, os.Stderr
	cmd.Env = append(os.Environ(), "XDG_CACHE_HOME="+home, "XDG_STATE_HOME="+home, "XDG_DATA_HOME="+home)
	in, err := cmd.StdinPipe()
	check(t, err)
	out, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	p := msgpackrpc.NewPeer(struct {
		io.Reader
		io.WriteCloser
	}{out, in}, options...)
	t.Cleanup(func() {
		p.Close()
		_ = cmd.Wait() // it may have been killed, after a failure
	})
	return p
}

func TestNeovim(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	heard := make(chan string, 1)
	nvim := startNeovim(ctx, t,
		handle("heard", func(word string, n int) { heard <- strings.Repeat(word, n) }),
		handle("twice", func(ctx context.Context, p *msgpackrpc.Peer, expression string) (n int, err error) {
			err = p.Call(ctx, "nvim_eval", &n, expression)
			return 2 * n, err
		}),
		msgpackrpc.Coding(godwit.Extension(
			func(b buffer) (int, error) { return int(b), nil },
			func(n int) (buffer, error) { return buffer(n), nil }, godwit.ExtNumber(0))))

	var info struct{ Channel int } // the first of two elements
	check(t, nvim.Call(ctx, "nvim_get_api_info", &info))

	t.Run("call", func(t *testing.T) {
		var got point
		if err := nvim.Call(ctx, "nvim_eval", &got, "{'X': 6 * 7, 'Y': -1}"); err != nil || got != (point{42, -1}) {
			t.Errorf("got %v, %v", got, err)
		}
	})
	t.Run("error", func(t *testing.T) {
		err := nvim.Call(ctx, "nvim_eval", nil, "no_such_variable")
		e, ok := errors.AsType[*msgpackrpc.Error](err)
		if !ok || !strings.Contains(e.Error(), "E121") {
			t.Fatalf("got %v", err)
		}
		if value, _ := e.Value.([]any); !slices.Equal(value, []any{int64(0), e.Error()}) {
			t.Errorf("the value is %#v", e.Value)
		}
	})
	t.Run("notification", func(t *testing.T) {
		check(t, nvim.Call(ctx, "nvim_call_function", nil, "rpcnotify", []any{info.Channel, "unheard"}))
		check(t, nvim.Notify(ctx, "nvim_call_function", "rpcnotify", []any{info.Channel, "heard", "ab", 2}))
		select {
		case got := <-heard:
			if got != "abab" {
				t.Errorf("got %q", got)
			}
		case <-ctx.Done():
			t.Error("nothing was heard")
		}
	})
	t.Run("reverse request", func(t *testing.T) {
		var got int
		err := nvim.Call(ctx, "nvim_call_function", &got, "rpcrequest", []any{info.Channel, "twice", "20 + 1"})
		if err != nil || got != 42 {
			t.Errorf("got %d, %v", got, err)
		}
		err = nvim.Call(ctx, "nvim_call_function", nil, "rpcrequest", []any{info.Channel, "thrice"})
		if err == nil || !strings.Contains(err.Error(), `unknown method "thrice"`) {
			t.Errorf("an unknown method gave %v", err)
		}
	})
	t.Run("buffer handle", func(t *testing.T) {
		var handle any
		check(t, nvim.Call(ctx, "nvim_create_buf", &handle, true, true))
		if handle != buffer(2) {
			t.Fatalf("got %#v", handle)
		}
		var got []string
		want := []string{"knot", "käki"}
		check(t, nvim.Call(ctx, "nvim_buf_set_lines", nil, handle, 0, -1, true, want))
		check(t, nvim.Call(ctx, "nvim_buf_get_lines", &got, handle, 0, -1, true))
		if !slices.Equal(got, want) {
			t.Errorf("got %q", got)
		}
	})
	t.Run("exit during a call", func(t *testing.T) {
		if err := nvim.Call(ctx, "nvim_command", nil, "qall!"); !errors.Is(err, msgpackrpc.ErrClosed) {
			t.Errorf("got %v", err)
		}
		check(t, nvim.Wait())
	})
}
