package runtime

type Stats struct{ Runs []int }
