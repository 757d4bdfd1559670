// Package released guards what releases have promised. It has only tests and their data.
//
// A folder for each format holds generated code as a release wrote it. Users have
// committed such files, so every later release must compile them and pass their tests.
// Never regenerate or edit them; some are stale on purpose. A new format gets a new folder.
// Each sample uses every name that its generator can emit.
// Its tests also check the free space that such code assumes after Encoder.Room.
//
// The file testdata/api.txt lists every public name with its signature, including the
// members of internal types that users can reach, and testdata/flags.txt the flags of the
// command. A test fails if a line no longer holds, or if one is missing, and prints the lines.
// Add new ones by hand; never change or remove one that has been released.
package released
