// Package ours is a copy of package theirs with the code of -compat easyjson.
package ours
