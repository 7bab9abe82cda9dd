//go:build !godwit.safe && !go1.28

package mem

const viewsTested = true
