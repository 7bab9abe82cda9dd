// Package textkey turns map keys into text and back through raw addresses, for the
// fast paths of the text formats. The godwit.safe build has none of it.
package textkey
