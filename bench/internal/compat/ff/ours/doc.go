// Package ours is a copy of package theirs with the code of -compat ffjson.
package ours
