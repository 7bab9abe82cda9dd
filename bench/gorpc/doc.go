// Package gorpc tests packages rpc and msgpackrpc against go-codec's GoRpc and
// MsgpackSpecRpc, over loopback connections and in both roles.
package gorpc
