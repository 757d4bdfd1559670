package app

//go:generate briskjson -all -case_sensitive -disable_members_unescape

type Sensitive struct{ A, B, C int }
