package wholebuild

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
)

// A compiled package is an archive in the format of ar. Each member has a header of fixed length, and is padded to an even one.
const (
	archiveMagic = "!<arch>\n"
	headerFormat = "%-16s%-12d%-6d%-6d%-8o%-10d`\n" // name, time, owner, group, mode and size
	headerLength = 60
	// exportMember has the export data, which is all that the compiler reads of an import.
	exportMember = "__.PKGDEF"
	// recordMember has a [record]. The linker passes over a member with a short name and no extension.
	recordMember = "briskjson"
)

// A record is what the compile step tells the link step about a package. It is kept in the package's archive, since
// the two steps may be far apart in time, with only the build cache between them.
type record struct {
	// Digest is that of the package's source, if [needsDigest] says so.
	Digest string `json:",omitempty"`
	// PatchFailure is why a forwarded package had to be compiled without its forwarder.
	PatchFailure string `json:",omitempty"`
	// Main is set for a main package that imports the package at [connectPath].
	Main *mainRecord `json:",omitempty"`
}

// mainRecord says how a main package was compiled. The engine must be compiled in the same way.
type mainRecord struct {
	// Instrumentation has the flags -race, -msan or -asan, which the go command and the compiler share.
	Instrumentation []string
	// Codegen has the flags that choose the kind of machine code, which the compiler and the assembler share.
	Codegen []string
	// Profile is that for profile-guided optimisation.
	Profile []byte
}

func member(name string, content []byte) []byte {
	out := append(fmt.Appendf(nil, headerFormat, name, 0, 0, 0, 0o644, len(content)), content...)
	return append(out, make([]byte, len(content)%2)...)
}

func appendRecord(path string, r record) error {
	text, err := json.Marshal(r)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(member(recordMember, text))
	return errors.Join(err, file.Close())
}

// readRecord returns the record in an archive, which is empty if it has none.
func readRecord(path string) (r record, err error) {
	text, err := readMember(path, recordMember)
	if text == nil {
		return r, err
	}
	return r, json.Unmarshal(text, &r)
}

// readMember returns the content of a member, or nil if the archive has none of that name.
func readMember(path, name string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	header := make([]byte, headerLength)
	for offset := int64(len(archiveMagic)); ; {
		if _, err := file.ReadAt(header, offset); errors.Is(err, io.EOF) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		size, err := strconv.ParseUint(strings.TrimSpace(string(header[48:58])), 10, 63)
		if err != nil {
			return nil, fmt.Errorf("%s is not a compiled package", path)
		}
		offset += headerLength
		if strings.TrimSpace(string(header[:16])) == name {
			return io.ReadAll(io.NewSectionReader(file, offset, int64(size)))
		}
		offset += int64(size + size%2)
	}
}

// clearFingerprint lets another compilation of a package take its place at link time. An importer records the
// fingerprint of what it has imported, and the linker checks that, unless it is zero.
func clearFingerprint(path string) error {
	// The header of an object file has the fingerprint after this text, and the export data ends with it too.
	const objectMagic, length = "\x00go120ld", 8
	archive, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	_, object, _ := bytes.Cut(archive, []byte(objectMagic))
	if len(object) < length {
		return fmt.Errorf("%s is in an unknown format", path)
	}
	return os.WriteFile(path, bytes.ReplaceAll(archive, object[:length], make([]byte, length)), 0o600)
}
