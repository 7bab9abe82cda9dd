package shop

type Extra struct{ Line line }

type Celsius float64

type Names []string
