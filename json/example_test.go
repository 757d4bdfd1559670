package json_test

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"github.com/briskjson/briskjson/json"
)

type Book struct {
	Title string   `json:"title"`
	Year  int      `json:"year,omitempty"`
	Tags  []string `json:"tags"`
}

func ExampleMarshal() {
	text, err := json.Marshal(Book{Title: "Emma", Tags: []string{"novel"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(text))
	// Output: {"title":"Emma","tags":["novel"]}
}

func ExampleUnmarshal() {
	var book Book
	if err := json.Unmarshal([]byte(`{"title": "Emma", "year": 1815}`), &book); err != nil {
		log.Fatal(err)
	}
	fmt.Println(book.Title, book.Year)
	// Output: Emma 1815
}

func ExampleDecoder() {
	dec := json.NewDecoder(strings.NewReader(`{"title": "Emma"} {"title": "Ulysses"}`))
	for {
		var book Book
		if err := dec.Decode(&book); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		fmt.Println(book.Title)
	}
	// Output:
	// Emma
	// Ulysses
}

func ExampleEncoder() {
	enc := json.NewEncoder(os.Stdout)
	enc.SetIndent("", "  ")
	if err := enc.Encode(Book{Title: "Emma", Year: 1815}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {
	//   "title": "Emma",
	//   "year": 1815,
	//   "tags": null
	// }
}
