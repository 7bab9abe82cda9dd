// Package frameworks is the code of docs/recipes.md for gin, echo and gRPC. It is a module
// of its own, so that the benchmark need not build those.
package frameworks

import (
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/labstack/echo/v4"
	"google.golang.org/grpc/encoding"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/internal/conformance/samples/recipes"
)

// These are what the page has declared by then.
var Read, Write, Untrusted = recipes.Read, recipes.Write, recipes.Untrusted

// An Order is what the handlers take.
type Order = recipes.Order

func placeWithGin(c *gin.Context) {
	var order Order
	if !Read(c.Writer, c.Request, &order) {
		c.Abort()
		return
	}
	Write(c.Writer, c.Request, http.StatusCreated, order)
}

func placeWithEcho(c echo.Context) error {
	var order Order
	if Read(c.Response(), c.Request(), &order) {
		Write(c.Response(), c.Request(), http.StatusCreated, order)
	}
	return nil
}

type grpcCodec struct{}

func (grpcCodec) Name() string                  { return "cbor" }
func (grpcCodec) Marshal(v any) ([]byte, error) { return cbor.Marshal(v) }
func (grpcCodec) Unmarshal(data []byte, v any) error {
	return godwit.Unmarshal(cbor.Format, data, v, Untrusted...)
}

func init() { encoding.RegisterCodec(grpcCodec{}) }
