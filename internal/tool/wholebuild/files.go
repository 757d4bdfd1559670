package wholebuild

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// writeTemp writes a new file in dir, and returns its path.
func writeTemp(dir, prefix string, content []byte) (string, error) {
	file, err := os.CreateTemp(dir, prefix)
	if err != nil {
		return "", err
	}
	_, err = file.Write(content)
	return file.Name(), errors.Join(err, file.Close())
}

// hashOf returns a short hash of how some values print.
func hashOf(values ...any) string {
	return fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendln(nil, values...)))
}

// remember returns the value that is stored in a file. If there is none, it computes and stores it. The go command links
// many tests at once, so other processes that want the same value wait for it. Errors are not stored.
func remember[T any](path string, compute func() (T, error)) (value T, err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return value, err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return value, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	lock(file)
	// A file that is empty or was cut short is not valid JSON.
	if json.NewDecoder(file).Decode(&value) == nil {
		return value, nil
	}
	if value, err = compute(); err != nil {
		return value, err
	}
	text, err := json.Marshal(value)
	if err != nil {
		return value, err
	}
	_, err = file.WriteAt(text, 0)
	return value, err
}
