package msgpackrpc

import (
	"log"
	"slices"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/msgpack"
)

// An Option configures a [Peer]. It is immutable, and may serve many peers.
type Option struct{ apply func(*settings) }

type settings struct {
	handlers       map[string]*handler
	coding         []godwit.Option
	profile        core.Call // MessagePack under coding
	maxHandlers    int
	maxMessageSize int
	report         func(error)
	invalid        error
}

func settingsOf(options []Option) settings {
	s := settings{
		handlers:       map[string]*handler{},
		maxHandlers:    1024,
		maxMessageSize: 64 << 20,
		report:         func(err error) { log.Print(err) },
	}
	for _, o := range options {
		if o.apply != nil {
			o.apply(&s)
		}
	}
	coding := make([]config.Option, len(s.coding))
	for i, o := range s.coding {
		coding[i] = config.Option(o)
	}
	var err error
	s.profile, err = core.Format(msgpack.Format).ForDecoding(coding...)
	if err != nil {
		s.invalid = err
	}
	return s
}

func (s *settings) refuse(format string, args ...any) {
	s.invalid = newError(godwit.ErrUsage, format, args...)
}

// Handle makes the function fn serve the requests and notifications for a method.
//
// fn may begin with a context.Context, which ends with the connection, and a
// [*Peer] to call back on. Its other parameters, which may be variadic, are
// decoded from the message, and their number must match. It returns nothing, a
// result, an error, or a result and an error:
//
//	func(a, b int) int
//	func(ctx context.Context, peer *msgpackrpc.Peer, names ...string) (Report, error)
//
// An error or a panic goes to the caller as text; return an [*Error] to send
// another value.
//
// Each request runs in a goroutine of its own. Notifications run one at a time,
// in order, and independently of requests. Without a handler, a request gets an
// error and a notification is dropped.
func Handle(method string, fn any) Option {
	h, err := newHandler(fn)
	return Option{func(s *settings) {
		s.handlers[method] = h
		if err != nil {
			s.refuse("the handler of %q %v", method, err)
		}
	}}
}

// Coding applies opts, such as extensions, to arguments, results and errors.
// The arguments of one message share the allowance of [godwit.MaxMemory].
func Coding(opts ...godwit.Option) Option {
	own := slices.Clone(opts)
	return Option{func(s *settings) { s.coding = append(s.coding, own...) }}
}

// MaxHandlers limits the requests that are handled at once. The default is
// 1,024. One more gets an error reply: made to wait, it could be the very
// request that the running handlers are waiting for.
func MaxHandlers(n int) Option {
	return Option{func(s *settings) {
		s.maxHandlers = n
		if n < 1 {
			s.refuse("MaxHandlers(%d) is not positive", n)
		}
	}}
}

// MaxMessageSize limits the size of an incoming message. The default is 64 MiB.
// A larger one ends the connection with [godwit.ErrLimit].
func MaxMessageSize(bytes int) Option {
	return Option{func(s *settings) {
		s.maxMessageSize = bytes
		if bytes < 1 {
			s.refuse("MaxMessageSize(%d) is not positive", bytes)
		}
	}}
}

// OnError gives report the errors that no caller gets in full: a failed
// notification, and any handler's panic with its stack. It may be called
// concurrently. By default they go to the standard logger; nil drops them.
func OnError(report func(error)) Option {
	if report == nil {
		report = func(error) {}
	}
	return Option{func(s *settings) { s.report = report }}
}
