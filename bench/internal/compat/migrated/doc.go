// Package migrated is a copy of the benchmark's types with the code of -compat easyjson.
package migrated
