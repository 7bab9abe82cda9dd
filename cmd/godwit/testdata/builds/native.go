package builds

// typedef struct { int n; } native;
import "C"

type Native struct{ N C.int }
