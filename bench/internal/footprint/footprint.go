// Package footprint builds one small program with each library, to see what
// that adds to a binary. The working directory must be within this module.
package footprint

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const root = "github.com/briskjson/briskjson"

// A Program decodes and encodes a record with one library.
type Program struct {
	Name      string
	pkg       string // has Marshal and Unmarshal
	generated bool
}

// Programs returns a program for each library, ours first.
func Programs() []Program {
	return []Program{
		{Name: "generated", pkg: root + "/json", generated: true},
		{Name: "drop-in", pkg: root + "/json"},
		{Name: "goccy", pkg: "github.com/goccy/go-json"},
		{Name: "sonic", pkg: "github.com/bytedance/sonic"},
		{Name: "encoding/json", pkg: "encoding/json"},
	}
}

const record = `{"id":7,"name":"pump","price":2.5,"tags":["a"],"parts":[{"sku":"x","count":1}]}`

const withoutJSON = `package main

import ("fmt"; "os")

func main() { fmt.Print(os.Args[1]) }
`

const withJSON = `package main

import ("fmt"; "os"; json %q)

type Part struct {
	SKU   string "json:\"sku\""
	Count int    "json:\"count\""
}

type Product struct {
	ID    int64    "json:\"id\""
	Name  string   "json:\"name\""
	Price float64  "json:\"price\""
	Tags  []string "json:\"tags\""
	Parts []Part   "json:\"parts\""
}

func main() {
	var product Product
	if err := json.Unmarshal([]byte(os.Args[1]), &product); err != nil {
		panic(err)
	}
	text, err := json.Marshal(&product)
	if err != nil {
		panic(err)
	}
	fmt.Print(string(text))
}
`

// Baseline returns the size in bytes of a program that only prints with fmt.
func Baseline() (int64, error) { return build(withoutJSON, false) }

// Size returns the size in bytes of p's binary.
func (p Program) Size() (int64, error) { return build(fmt.Sprintf(withJSON, p.pkg), p.generated) }

// build compiles the source in a temporary module, and checks that it echoes the record.
func build(source string, generate bool) (size int64, err error) {
	dir, err := os.MkdirTemp("", "footprint")
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if err := copyRequirements(dir); err != nil {
		return 0, err
	}
	if err := os.WriteFile(filepath.Join(dir, "main.go"), []byte(source), 0o644); err != nil {
		return 0, err
	}
	if generate {
		if _, err := run(dir, "go", "run", root+"/cmd/briskjson", "-all", "main.go"); err != nil {
			return 0, err
		}
	}
	binary := filepath.Join(dir, "program.exe")
	if _, err := run(dir, "go", "build", "-ldflags=-s -w", "-o", binary); err != nil {
		return 0, err
	}
	if echo, err := run(dir, binary, record); err != nil {
		return 0, err
	} else if echo != record {
		return 0, fmt.Errorf("the program printed %s, want %s", echo, record)
	}
	info, err := os.Stat(binary)
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

// copyRequirements makes dir a module with the same versions as this one.
func copyRequirements(dir string) error {
	paths, err := run("", "go", "list", "-m", "-f", "{{.Dir}}", root+"/bench", root)
	if err != nil {
		return err
	}
	bench, checkout, _ := strings.Cut(paths, "\n")
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join(bench, name))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o644); err != nil {
			return err
		}
	}
	_, err = run(dir, "go", "mod", "edit", "-module=program", "-replace="+root+"="+checkout)
	return err
}

func run(dir, name string, args ...string) (string, error) {
	var complaint strings.Builder
	command := exec.Command(name, args...)
	command.Dir, command.Stderr = dir, &complaint
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%v: %w\n%s", command, err, &complaint)
	}
	return strings.TrimSpace(string(out)), nil
}
