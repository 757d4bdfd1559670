//go:build unix

package ondemand

// fixture is a library with a generator, and a bench module with one generated constant.
var fixture = map[string]string{
	"../go.mod":             "module library\n\ngo 1.26.0\n",
	"../compat/compat.go":   "package compat",
	"../version/version.go": `package version; const Name = "v1"`,
	"../cmd/briskjson/main.go": `package main

import ("fmt"; "os"; "strings"; "library/version")

func main() {
	input, _ := os.ReadFile("input.go")
	_, word, _ := strings.Cut(string(input), "// ")
	os.WriteFile("copied.go", fmt.Appendf(nil, "package types; const Text = %q", version.Name+" "+word), 0o644)
	if word == "fail" {
		os.Exit(2)
	}
}`,

	"go.mod": "module " + modulePath + "\n\ngo 1.26.0\n\nrequire library v0.0.0\n\nreplace library => ../\n",

	"internal/compat/doc.go":     "package compat",
	"internal/types/input.go":    "package types // a",
	"internal/types/generate.go": "//go:build ondemand\n\npackage types\n\n//go:generate go run library/cmd/briskjson\n",
	"program/main.go": `package main

import ("fmt"; "os"; "os/exec"; "time"; "library/version"; "` + modulePath + `/internal/types")

func main() {
	switch os.Args[1] {
	case "print":
		fmt.Print(types.Text)
	case "describe":
		fmt.Printf("library %s, code %s", version.Name, types.Text)
	case "-baseline":
		before, _ := exec.Command(os.Args[2], os.Args[3:]...).Output()
		self, _ := os.Executable()
		after, _ := exec.Command(self, os.Args[3:]...).Output()
		fmt.Printf("%s; %s", before, after)
	case "create":
		os.Create(os.Args[2])
		os.Exit(3)
	case "wait":
		fmt.Println("waiting")
		time.Sleep(20 * time.Second)
		fmt.Println("survived")
	}
}`,
}
