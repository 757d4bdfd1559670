package wholebuild

import (
	"errors"
	"slices"
	"strings"
)

// Verbs are the go commands that can be run.
var Verbs = []string{"build", "install", "run", "test"}

var (
	// compileFlags change how packages are found or compiled, so the engine must be built with them too.
	compileFlags = strings.Fields("asan asmflags buildmode compiler gcflags installsuffix mod modcacherw modfile msan " +
		"overlay p pgo pkgdir race tags trimpath")
	// coverFlags affect the engine only if -coverpkg is given.
	coverFlags = strings.Fields("covermode coverpkg")
	// boolFlags are the flags of the verbs that take no value.
	boolFlags = strings.Fields("a artifacts asan benchmem buildvcs c cover failfast fullpath json linkshared modcacherw msan " +
		"n race short trimpath v work x")
	// valueFlags are those that take a value, apart from compileFlags and coverFlags.
	valueFlags = strings.Fields("C bench benchtime blockprofile blockprofilerate count coverprofile cpu cpuprofile exec fuzz " +
		"fuzzminimizetime fuzztime gccgoflags ldflags list memprofile memprofilerate mutexprofile mutexprofilefraction o " +
		"outputdir parallel run shuffle skip timeout toolexec trace vet")
)

// goFlag is a flag of the go command. A boolean flag without a value has "true".
type goFlag struct{ name, value string }

func (f goFlag) String() string { return "-" + f.name + "=" + f.value }

// invocation is a command line of the go command.
type invocation struct {
	verb string
	// flags are those that the go command knows, with those of GOFLAGS first once they have been added.
	flags    []goFlag
	packages []string
	// rest are the arguments after the verb, as given, but without -C and -toolexec.
	rest []string
}

// parse reads a verb and its arguments, as far as the go command would take them for its own.
func parse(args []string) invocation {
	c := invocation{verb: args[0]}
	// After a flag of the test itself, or after one list of packages, a word is no package.
	listEnded := false
	for args = args[1:]; len(args) > 0; args = args[1:] {
		arg := args[0]
		switch isFlag := len(arg) > 1 && arg[0] == '-'; {
		case c.verb == "test" && (arg == "-args" || arg == "--args" || arg == "--"):
			c.rest = append(c.rest, args...)
			return c
		case c.verb != "test" && (!isFlag || arg == "--"):
			c.rest, c.packages = append(c.rest, args...), c.packagesIn(args)
			return c
		case !isFlag:
			c.rest = append(c.rest, arg)
			if !listEnded {
				c.packages = append(c.packages, arg)
			}
			continue
		}
		f, length := readFlag(args)
		listEnded = listEnded || len(c.packages) > 0 || f.name == ""
		if f.name != "" {
			c.flags = append(c.flags, f)
		}
		if f.name != "toolexec" && (f.name != "C" || len(c.rest) > 0) { // go refuses a -C that is not first
			c.rest = append(c.rest, args[:length]...)
		}
		args = args[length-1:]
	}
	return c
}

// readFlag returns the flag that args start with, and how many words it takes. The name of an unknown flag is "".
func readFlag(args []string) (f goFlag, length int) {
	name, value, hasValue := strings.Cut(strings.TrimPrefix(args[0][1:], "-"), "=")
	name = strings.TrimPrefix(name, "test.")
	switch isBool := slices.Contains(boolFlags, name); {
	case !isBool && !slices.Contains(slices.Concat(compileFlags, coverFlags, valueFlags), name):
	case hasValue:
		return goFlag{name, value}, 1
	case isBool:
		return goFlag{name, "true"}, 1
	case len(args) > 1:
		return goFlag{name, args[1]}, 2
	}
	return goFlag{}, 1
}

// packagesIn returns the packages among the words that follow the flags.
func (c invocation) packagesIn(words []string) []string {
	if words[0] == "--" {
		words = words[1:]
	}
	if c.verb != "run" {
		return words
	}
	files := 0
	for files < len(words) && strings.HasSuffix(words[files], ".go") {
		files++
	}
	return words[:min(max(files, 1), len(words))]
}

// addDefaults puts the flags of GOFLAGS before the others.
func (c *invocation) addDefaults(goflags string) error {
	words, err := splitQuoted(goflags)
	for _, word := range slices.Backward(words) {
		if strings.HasPrefix(word, "-") {
			f, _ := readFlag([]string{word})
			c.flags = slices.Insert(c.flags, 0, f)
		}
	}
	return err
}

// value returns the last value given for a flag, or "".
func (c invocation) value(name string) string {
	for _, f := range slices.Backward(c.flags) {
		if f.name == name {
			return f.value
		}
	}
	return ""
}

// listFlags returns the flags with which go list sees and compiles packages as this command does.
func (c invocation) listFlags() (args []string) {
	for _, f := range c.flags {
		// Without a pattern, these flags apply only to the packages on the command line, and so not to the engine.
		isLocal := (f.name == "gcflags" || f.name == "asmflags") && strings.HasPrefix(strings.TrimSpace(f.value), "-")
		if slices.Contains(compileFlags, f.name) && !isLocal || slices.Contains(coverFlags, f.name) && c.value("coverpkg") != "" {
			args = append(args, f.String())
		}
	}
	return args
}

// splitQuoted splits at spaces, as the go command does for GOFLAGS and -toolexec. A word may be in quotes, and has no escapes.
func splitQuoted(text string) (words []string, err error) {
	const spaces = " \t\r\n"
	for text = strings.TrimLeft(text, spaces); text != ""; text = strings.TrimLeft(text, spaces) {
		word, closed := text, true
		if quote := text[:1]; quote == `"` || quote == "'" {
			word, text, closed = strings.Cut(text[1:], quote)
		} else if end := strings.IndexAny(text, spaces); end >= 0 {
			word, text = text[:end], text[end:]
		} else {
			text = ""
		}
		if !closed {
			return nil, errors.New("a quote is not closed")
		}
		words = append(words, word)
	}
	return words, nil
}

// joinQuoted is the inverse of [splitQuoted].
func joinQuoted(words ...string) (string, error) {
	quoted := make([]string, len(words))
	for n, word := range words {
		quote := "'"
		if strings.Contains(word, quote) {
			quote = `"`
		}
		if strings.Contains(word, quote) {
			return "", errors.New("the go command cannot be given a path with both kinds of quotes: " + word)
		}
		quoted[n] = quote + word + quote
	}
	return strings.Join(quoted, " "), nil
}
