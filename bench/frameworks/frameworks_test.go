package frameworks

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"
	"github.com/labstack/echo/v4"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/test/bufconn"

	"github.com/godwit-codec/godwit/cbor"
)

func TestRoutersNegotiateAndRefuse(t *testing.T) {
	gin.SetMode(gin.TestMode)
	withGin, withEcho := gin.New(), echo.New()
	withGin.POST("/orders", placeWithGin)
	withEcho.POST("/orders", placeWithEcho)
	for name, router := range map[string]http.Handler{"gin": withGin, "echo": withEcho} {
		for _, c := range []struct {
			contentType, body string
			status            int
			answer            string
		}{
			{"application/json", `{"items":[{"count":7}]}`, 201, `{"items": [{"count": 7}]}`},
			{"application/msgpack", "\x81\xa5items\x91\x81\xa5count\x07", 201, `{"items": [{"count": 7}]}`},
			{"application/json", `{"items":[{"count":7.5}]}`, 400, `"path": "items[0].count"`},
			{"application/cbor", strings.Repeat("x", 2<<20), 413, "too large"},
			{"text/plain", "7", 415, "send one of"},
		} {
			w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/orders", strings.NewReader(c.body))
			r.Header = http.Header{"Content-Type": {c.contentType}, "Accept": {"application/json;q=0.5, application/cbor"}}
			router.ServeHTTP(w, r)
			if got, err := cbor.Diagnose(w.Body.Bytes()); w.Code != c.status || !strings.Contains(got, c.answer) {
				t.Errorf("%s: got %d, %s, %v; want %d, %s", name, w.Code, got, err, c.status, c.answer)
			}
		}
	}
}

func TestGRPCCarriesPlainStructs(t *testing.T) {
	count := func(_ any, _ context.Context, decode func(any) error, _ grpc.UnaryServerInterceptor) (any, error) {
		var order Order
		if err := decode(&order); err != nil {
			return nil, err
		}
		return order.Items[0].Count, nil
	}
	listener, server := bufconn.Listen(1<<16), grpc.NewServer()
	server.RegisterService(&grpc.ServiceDesc{ServiceName: "Shop", Methods: []grpc.MethodDesc{{MethodName: "Count", Handler: count}}}, nil)
	go func() { _ = server.Serve(listener) }() // Stop ends it
	defer server.Stop()

	conn, err := grpc.NewClient("passthrough:///in-process", grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return listener.DialContext(ctx) }))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	call := func(count any) (total int, err error) {
		order := map[string]any{"items": []any{map[string]any{"count": count}}}
		err = conn.Invoke(t.Context(), "/Shop/Count", order, &total, grpc.CallContentSubtype("cbor"))
		return total, err
	}
	if total, err := call(7); total != 7 || err != nil {
		t.Errorf("got %d, %v", total, err)
	}
	if _, err := call(7.0); err == nil || !strings.Contains(err.Error(), "cbor: items[0].count") {
		t.Errorf("a float for an integer: got %v", err)
	}
}
