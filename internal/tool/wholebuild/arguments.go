package wholebuild

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

var (
	// buildVerbs are the go commands that make a whole build.
	buildVerbs = []string{"build", "install", "run", "test"}

	// boolFlags are the flags of the build verbs that take no value.
	boolFlags = strings.Fields("a artifacts asan benchmem buildvcs c cover failfast fullpath json linkshared modcacherw msan " +
		"n race short trimpath v work x")
	// valueFlags are those that take one. Only go test needs the list, since it leaves all other flags to the test.
	valueFlags = strings.Fields("C asmflags bench benchtime blockprofile blockprofilerate buildmode compiler count covermode " +
		"coverpkg coverprofile cpu cpuprofile debug-actiongraph debug-runtime-trace debug-trace exec fuzz fuzzminimizetime " +
		"fuzztime gccgoflags gcflags installsuffix ldflags list memprofile memprofilerate mod modfile mutexprofile " +
		"mutexprofilefraction o outputdir overlay p parallel pgo pkgdir run shuffle skip tags timeout toolexec trace vet")
)

// goFlag is a flag of the go command. A boolean flag without a value has "true".
type goFlag struct{ name, value string }

// invocation is a command line of the go command.
type invocation struct {
	verb string
	// flags are those that the go command takes for its own, with those of GOFLAGS first once they have been added.
	flags []goFlag
	// head has the verb and the flag -C, which nothing may come before. rest has the other arguments, but for -toolexec.
	head, rest []string
}

// parse reads the arguments of the go command by that command's rules.
func parse(args []string) (c invocation) {
	verbAt := chdirLength(args)
	if verbAt == len(args) {
		return c
	}
	c.verb = args[verbAt]
	headLength := verbAt + 1 + chdirLength(args[verbAt+1:])
	c.head, args = args[:headLength], args[headLength:]

	// Only go test has flags after its packages. They end at a word that is neither a package nor a flag's value.
	isTest := c.verb == "test"
	hasPackages, packagesEnded, mayBeValue := false, false, false
	for len(args) > 0 && args[0] != "--" {
		f, length := readFlag(args, isTest)
		if f.name == "args" || length == 0 && (!isTest || packagesEnded && !mayBeValue) {
			break
		}
		isUnknown := length > 0 && f.name == ""
		hasPackages = hasPackages || length == 0
		packagesEnded = packagesEnded || length > 0 && hasPackages || isUnknown
		mayBeValue = isUnknown && !strings.Contains(args[0], "=")
		if f.name != "" {
			c.flags = append(c.flags, f)
		}
		length = max(length, 1)
		if f.name != "toolexec" {
			c.rest = append(c.rest, args[:length]...)
		}
		args = args[length:]
	}
	c.rest = append(c.rest, args...)
	return c
}

// chdirLength returns how many of the first words of args are a flag -C.
func chdirLength(args []string) int {
	if len(args) > 0 {
		if f, length := readFlag(args, false); f.name == "C" {
			return length
		}
	}
	return 0
}

// readFlag returns the flag that args start with, and how many words it takes, which is 0 if it is no flag. The name is
// "" for a flag that lacks its value, and for one that go test leaves to the test.
func readFlag(args []string, isTest bool) (f goFlag, length int) {
	if len(args[0]) < 2 || args[0][0] != '-' {
		return goFlag{}, 0
	}
	name, value, hasValue := strings.Cut(strings.TrimPrefix(args[0][1:], "-"), "=")
	name = strings.TrimPrefix(name, "test.")
	switch isBool := slices.Contains(boolFlags, name) || name == "args"; {
	case isTest && !isBool && !slices.Contains(valueFlags, name):
	case hasValue:
		return goFlag{name, value}, 1
	case isBool:
		return goFlag{name, "true"}, 1
	case len(args) > 1:
		return goFlag{name, args[1]}, 2
	}
	return goFlag{}, 1
}

// addDefaults puts the flags of GOFLAGS before the others.
func (c *invocation) addDefaults(goflags string) error {
	words, err := splitQuoted(goflags)
	for _, word := range slices.Backward(words) {
		f, _ := readFlag([]string{word}, false)
		c.flags = slices.Insert(c.flags, 0, f)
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

func (c invocation) isSet(name string) bool {
	on, _ := strconv.ParseBool(c.value(name))
	return on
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
