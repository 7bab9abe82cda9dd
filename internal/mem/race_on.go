//go:build race && !godwit.safe

package mem

// racing says that the race detector must see every read of a map.
const racing = true
