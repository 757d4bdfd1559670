package main

func Example() {
	main()
	// Output:
	// order 1042: 2 x TEA-1
	// {"items":[{"id":"1042","placed":"2031-03-04T05:06:07Z","lines":[{"sku":"TEA-1","count":2,"price":4.5}]}],"more":false}
}
