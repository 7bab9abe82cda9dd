package secret

type Token struct{ Text string }
