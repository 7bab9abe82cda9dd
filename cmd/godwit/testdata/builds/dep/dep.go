package dep

type Remote struct {
	ID   int
	Kind kind
}
