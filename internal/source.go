// Package internal embeds the source of the engine, from which the command briskjson compiles it for a whole build.
// The file must be here, since a package can embed only what lies below it.
package internal

import "embed"

// Source has the folders of internal/ that the engine and the whole build are made of.
//
//go:embed kernel schema stdjson engine tool/wholebuild
var Source embed.FS
