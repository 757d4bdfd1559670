package scan

import (
	"strings"
	"testing"
)

func listOfUsers(n int) []byte {
	const user = `{"id":12345,"name":"Ada Lovelace","roles":["admin","editor"],"active":true}`
	return []byte(`{"users":[` + strings.Repeat(user+",", n-1) + user + `]}`)
}

func BenchmarkPathTo(b *testing.B) {
	for name, text := range map[string][]byte{"Tiny": []byte(`{"id":1,"active":true}`), "Short": listOfUsers(1), "Long": listOfUsers(100)} {
		b.Run(name, func(b *testing.B) {
			offset := strings.LastIndex(string(text), "true")
			for b.Loop() {
				PathTo(text, offset)
			}
		})
	}
}

func BenchmarkPathStackAdvance(b *testing.B) {
	var stack PathStack
	text := listOfUsers(100)
	for b.Loop() {
		stack.Reset()
		stack.Advance(text)
	}
}
