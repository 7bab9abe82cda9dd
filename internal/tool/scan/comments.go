package scan

import (
	"io"

	"github.com/godwit-codec/godwit/internal/format"
	"github.com/godwit-codec/godwit/internal/format/json/jsonengine"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
)

// JSONC stands for JSON with comments where a format is chosen, by a flag or an extension.
// It is read as JSON from a source that is [Commented], and written as JSON.
var JSONC = format.New(jsonengine.NewDriver(jsontoken.StandardSpec))

// Commented marks a source of JSON in which a [Scanner] allows comments and trailing commas.
type Commented struct{ io.Reader }
