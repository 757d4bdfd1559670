// Package released holds, in a folder for each format, generated code as a release
// wrote it. Users have committed such files, so every later release must compile them
// and pass their tests. Never regenerate or edit them; a new format gets a new folder.
package released
