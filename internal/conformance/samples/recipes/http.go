package recipes

import (
	"cmp"
	"errors"
	"io"
	"mime"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/msgpack"
)

var (
	mediaTypes = []string{"application/json", "application/cbor", "application/vnd.msgpack", "application/msgpack", "application/x-msgpack"}
	formats    = []godwit.Format{json.Format, cbor.Format, msgpack.Format, msgpack.Format, msgpack.Format}
)

// Untrusted are the options for what a client sends.
var Untrusted = []godwit.Option{godwit.Strict(), godwit.MaxDepth(32), godwit.MaxMemory(16 << 20)}

// A Problem is the body of a refusal.
type Problem struct {
	Detail string `json:"detail"`
	Path   string `json:"path,omitempty"`
}

// Read decodes the request's body into v, or else answers the request and reports false.
func Read(w http.ResponseWriter, r *http.Request, v any) bool {
	refuse := func(status int, p Problem) bool {
		Write(w, r, status, p)
		return false
	}
	mediaType, parameters, err := mime.ParseMediaType(r.Header.Get("Content-Type"))
	i := slices.Index(mediaTypes, mediaType)
	if err != nil || i < 0 || !strings.EqualFold(cmp.Or(parameters["charset"], "utf-8"), "utf-8") {
		return refuse(http.StatusUnsupportedMediaType, Problem{Detail: "send one of " + strings.Join(mediaTypes, ", ")})
	}
	if negotiate(r) < 0 {
		return refuse(http.StatusNotAcceptable, Problem{Detail: "accept one of " + strings.Join(mediaTypes, ", ")})
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, 1<<20))
	if err == nil {
		err = godwit.Unmarshal(formats[i], body, v, Untrusted...)
	}
	if err == nil {
		return true
	}
	problem := Problem{Detail: err.Error()}
	if e, ok := errors.AsType[*godwit.Error](err); ok {
		problem.Path = e.Path
	}
	if _, tooLong := errors.AsType[*http.MaxBytesError](err); tooLong || errors.Is(err, godwit.ErrLimit) {
		return refuse(http.StatusRequestEntityTooLarge, problem)
	}
	return refuse(http.StatusBadRequest, problem)
}

// Write answers with v, in the format that the client prefers or else in JSON.
func Write(w http.ResponseWriter, r *http.Request, status int, v any) {
	i := max(negotiate(r), 0)
	body, err := godwit.Marshal(formats[i], v)
	if err != nil {
		http.Error(w, "the answer cannot be encoded", http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", mediaTypes[i])
	w.Header().Add("Vary", "Accept")
	w.WriteHeader(status)
	_, _ = w.Write(body) // it fails only if the client has gone
}

// negotiate returns the index of the media type that the request rates highest, or -1.
// Of the ranges that match a type, the most specific rates it (RFC 9110, section 12.5.1).
func negotiate(r *http.Request) int {
	ratings := map[string]float64{}
	for item := range strings.SplitSeq(cmp.Or(strings.Join(r.Header.Values("Accept"), ","), "*/*"), ",") {
		mediaRange, parameters, _ := mime.ParseMediaType(item)
		ratings[mediaRange], _ = strconv.ParseFloat(cmp.Or(parameters["q"], "1"), 64)
	}
	best, highest := -1, 0.0
	for i, mediaType := range mediaTypes {
		for _, mediaRange := range []string{mediaType, "application/*", "*/*"} {
			if q, ok := ratings[mediaRange]; ok {
				if q > highest {
					best, highest = i, q
				}
				break
			}
		}
	}
	return best
}

// An Order is what the handlers take.
type Order struct {
	Items []struct {
		Count int `json:"count"`
	} `json:"items"`
}

// PlaceOrder is a handler.
func PlaceOrder(w http.ResponseWriter, r *http.Request) {
	var order Order
	if Read(w, r, &order) {
		Write(w, r, http.StatusCreated, order)
	}
}
