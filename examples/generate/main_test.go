//go:build !godwit.safe

package main

func Example() {
	main()
	// Output:
	// generated: true
	// 68 bytes of MessagePack hold
	// {"ring":"4BBRW","at":"2020-09-27T09:30:00Z","place":[-37.2,175.3],"flights":[{"km":12200,"days":11}]}
}
