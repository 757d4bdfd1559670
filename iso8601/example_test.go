package iso8601_test

import (
	"fmt"
	"time"

	"github.com/briskjson/briskjson/iso8601"
)

func ExampleValid() {
	fmt.Println(iso8601.Valid("2024-02-29T12:30:00.5Z", iso8601.Strict))
	fmt.Println(iso8601.Valid("2024-02-29", iso8601.Strict))
	fmt.Println(iso8601.Valid("2024-02-29", iso8601.AllowMissingTime))
	// Output:
	// true
	// false
	// true
}

func ExampleParse() {
	fmt.Println(iso8601.Parse("2024-02-29T12:30:00Z"))
	_, err := iso8601.Parse("2023-02-29T12:30:00Z")
	fmt.Println(err)
	// Output:
	// 2024-02-29 12:30:00 +0000 UTC <nil>
	// iso8601: month or day out of range
}

func ExampleParseWith() {
	t, err := iso8601.ParseWith("2024-02-29 12:30:00 +0200", iso8601.Flexible)
	fmt.Println(t.UTC(), err)
	// Output: 2024-02-29 10:30:00 +0000 UTC <nil>
}

func ExampleAppend() {
	t := time.Date(2024, time.February, 29, 12, 30, 0, 5e8, time.UTC)
	fmt.Printf("%s\n", iso8601.Append([]byte("at "), t))
	// Output: at 2024-02-29T12:30:00.5Z
}
