//go:build !race && !godwit.safe

package mem

const racing = false
