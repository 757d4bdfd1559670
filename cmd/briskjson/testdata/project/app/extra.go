//go:build extra

package app

//go:generate briskjson -all -snake_case -build_tags extra

type Extra struct{ UserID int }
