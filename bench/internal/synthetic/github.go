package synthetic

import (
	"fmt"
	"strings"

	"github.com/briskjson/briskjson/bench/internal/types/plain"
)

const (
	apiURL = "https://api.example.com/"
	webURL = "https://example.com/"
)

// IssueList returns a GitHub-like page of 50 issues, in which most of the
// members that the types allow are absent.
func IssueList() ([]byte, error) {
	f := newFaker()
	return compact(plain.IssueList{TotalCount: new(1873), IncompleteResults: new(false), Items: several(50, f.issue)})
}

func (f faker) issue() *plain.Issue {
	number := f.between(1, 60000)
	path := fmt.Sprintf("%s/issues/%d", f.words(2, "/"), number)
	issue := &plain.Issue{
		ID:        f.databaseID(),
		NodeID:    new("I_" + f.token(16)),
		URL:       new(apiURL + "repos/" + path),
		Number:    &number,
		State:     new("open"),
		Locked:    new(f.percent(5)),
		Title:     new(f.words(f.between(4, 10), " ")),
		User:      f.account(),
		Labels:    several(f.IntN(4), f.label),
		Comments:  new(f.IntN(25)),
		CreatedAt: new(f.instant()),
		UpdatedAt: new(f.instant()),
	}
	if f.percent(70) {
		issue.Body = new(strings.Join(several(f.between(1, 5), f.paragraph), "\r\n\r\n"))
	}
	if f.percent(30) {
		issue.Assignee = f.account()
		issue.Assignees = []*plain.Account{issue.Assignee}
	}
	if f.percent(20) {
		issue.Milestone = &plain.Milestone{
			ID: f.databaseID(), Number: new(f.between(1, 90)), State: new("open"), Title: new(f.version()),
			OpenIssues: new(f.IntN(200)), DueOn: new(f.instant()),
		}
	}
	if f.percent(40) {
		issue.State, issue.StateReason, issue.ClosedAt = new("closed"), new("completed"), new(f.instant())
	}
	if f.percent(30) {
		issue.Draft = new(f.percent(20))
		issue.PullRequest = &plain.PullRequest{HTMLURL: new(webURL + path), DiffURL: new(webURL + path + ".diff")}
	}
	if f.percent(40) {
		up, hearts := f.between(1, 40), f.IntN(4)
		issue.Reactions = &plain.Reactions{TotalCount: new(up + hearts), Up: &up, Heart: &hearts}
	}
	return issue
}

func (f faker) databaseID() *int64 { return new(f.Int64N(3_000_000_000)) }

// paragraph returns Markdown, with the quotes, tags and emoji that real reports have.
func (f faker) paragraph() string {
	switch {
	case f.percent(15):
		return fmt.Sprintf("```go\r\nif err := %s(%q); err != nil {\r\n\treturn err\r\n}\r\n```", f.word(), f.word())
	case f.percent(10):
		return "<details><summary>" + f.words(3, " ") + "</summary> 🙏</details>"
	}
	return f.words(f.between(5, 25), " ") + "."
}

func (f faker) account() *plain.Account {
	login, id := f.word()+f.digits(3), f.databaseID()
	account := &plain.Account{
		Login:     &login,
		ID:        id,
		AvatarURL: new(fmt.Sprintf("%savatars/%d?v=4", webURL, *id)),
		URL:       new(apiURL + "users/" + login),
		Type:      new("User"),
		SiteAdmin: new(false),
	}
	if f.percent(20) {
		account.Name, account.Followers, account.CreatedAt = new(f.words(2, " ")), new(f.IntN(900)), new(f.instant())
	}
	return account
}

func (f faker) label() *plain.Label {
	label := &plain.Label{ID: f.databaseID(), Name: new(f.words(2, "/")), Color: new(f.hex(6)), Default: new(f.percent(20))}
	if f.percent(40) {
		label.Description = new(f.words(f.between(3, 8), " "))
	}
	return label
}
