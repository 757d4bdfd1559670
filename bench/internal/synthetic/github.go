package synthetic

import (
	"fmt"
	"strings"

	"github.com/briskjson/briskjson/bench/internal/fake"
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
	return compact(plain.IssueList{
		TotalCount: new(1873), IncompleteResults: new(false), Items: fake.Several(50, f.issue),
	})
}

func (f faker) issue() *plain.Issue {
	number := f.Between(1, 60000)
	path := fmt.Sprintf("%s/issues/%d", f.Words(2, "/"), number)
	issue := &plain.Issue{
		ID:        f.databaseID(),
		NodeID:    new("I_" + f.Token(16)),
		URL:       new(apiURL + "repos/" + path),
		Number:    &number,
		State:     new("open"),
		Locked:    new(f.Percent(5)),
		Title:     new(f.Words(f.Between(4, 10), " ")),
		User:      f.account(),
		Labels:    fake.Several(f.IntN(4), f.label),
		Comments:  new(f.IntN(25)),
		CreatedAt: new(f.Instant()),
		UpdatedAt: new(f.Instant()),
	}
	if f.Percent(70) {
		issue.Body = new(strings.Join(fake.Several(f.Between(1, 5), f.paragraph), "\r\n\r\n"))
	}
	if f.Percent(30) {
		issue.Assignee = f.account()
		issue.Assignees = []*plain.Account{issue.Assignee}
	}
	if f.Percent(20) {
		issue.Milestone = &plain.Milestone{
			ID: f.databaseID(), Number: new(f.Between(1, 90)), State: new("open"), Title: new(f.version()),
			OpenIssues: new(f.IntN(200)), DueOn: new(f.Instant()),
		}
	}
	if f.Percent(40) {
		issue.State, issue.StateReason, issue.ClosedAt = new("closed"), new("completed"), new(f.Instant())
	}
	if f.Percent(30) {
		issue.Draft = new(f.Percent(20))
		issue.PullRequest = &plain.PullRequest{HTMLURL: new(webURL + path), DiffURL: new(webURL + path + ".diff")}
	}
	if f.Percent(40) {
		up, hearts := f.Between(1, 40), f.IntN(4)
		issue.Reactions = &plain.Reactions{TotalCount: new(up + hearts), Up: &up, Heart: &hearts}
	}
	return issue
}

func (f faker) databaseID() *int64 { return new(f.Int64N(3_000_000_000)) }

// paragraph returns Markdown, with the quotes, tags and emoji that real reports have.
func (f faker) paragraph() string {
	switch {
	case f.Percent(15):
		return fmt.Sprintf("```go\r\nif err := %s(%q); err != nil {\r\n\treturn err\r\n}\r\n```", f.Word(), f.Word())
	case f.Percent(10):
		return "<details><summary>" + f.Words(3, " ") + "</summary> 🙏</details>"
	}
	return f.Words(f.Between(5, 25), " ") + "."
}

func (f faker) account() *plain.Account {
	login, id := f.Word()+f.Digits(3), f.databaseID()
	account := &plain.Account{
		Login:     &login,
		ID:        id,
		AvatarURL: new(fmt.Sprintf("%savatars/%d?v=4", webURL, *id)),
		URL:       new(apiURL + "users/" + login),
		Type:      new("User"),
		SiteAdmin: new(false),
	}
	if f.Percent(20) {
		account.Name, account.Followers, account.CreatedAt = new(f.Words(2, " ")), new(f.IntN(900)), new(f.Instant())
	}
	return account
}

func (f faker) label() *plain.Label {
	label := &plain.Label{
		ID: f.databaseID(), Name: new(f.Words(2, "/")), Color: new(f.Hex(6)), Default: new(f.Percent(20)),
	}
	if f.Percent(40) {
		label.Description = new(f.Words(f.Between(3, 8), " "))
	}
	return label
}
