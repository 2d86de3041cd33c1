package history

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"tickmark/agent"
	"tickmark/tracker"
)

func storeJob(t testing.TB, s *Store, id string, all []tracker.Record) {
	replay := tracker.New()
	for _, record := range all {
		replay.Apply(record)
	}
	job := replay.View()
	must(t, errors.Join(s.Append(Summarise(id, job.Request, job), all), s.Index(id, "", job)))
}

func TestSearch(t *testing.T) {
	s := open(t, t.TempDir())
	storeJob(t, s, "a", records(
		tracker.Placed{Folder: "/home/Bakery"}, tracker.Sent{Text: "Price the crème brûlée, not the bread"},
		agent.Said{Text: "καφές, ёлка, 한국어 and ภาษาไทย"},
		tracker.Changed{Files: []tracker.FileChange{{Path: "menus/summer_2026.docx", After: &tracker.Version{}}}},
	))
	storeJob(t, s, "b", records(
		tracker.Sent{Text: "東京のメニューを作ってPDFにしてください"},
		agent.TaskCreated{Task: agent.TaskState{ID: "1", Subject: "Print the cafe\u0301's sign", Description: "On glossy paper"}},
	))
	for query, want := range map[string]string{
		"creme BRULEE": "a", "brûl": "a", "café": "b", "cafe's": "b", "καφες": "a", "елка": "a", "한국": "a", "ไทย": "a",
		"京": "b", "東京": "b", "京東": "", "メニュー": "b", "ﾒﾆｭｰ": "b", "pdf": "b", "ください": "b",
		"p": "ab", "pri": "ab", "pric": "a", "the  gloss": "b", "bread glossy": "", "bakery": "a", "home": "",
		"summer_2026.d": "a", ".docx": "a", "menus/": "a", `menus\summer`: "a", "2026": "a",
		"NOT": "a", "bread OR sign": "", `"bread`: "a", "-bread*": "a", "words:bread": "", "(bread) ^": "a", "NEAR(a b)": "",
		"'; DROP TABLE jobs": "", "bread\x00\xff": "a", "": "", `" * -`: "", strings.Repeat("bread ", 3000): "a",
	} {
		found, err := s.Search(query)
		slices.Sort(found)
		equal(t, query[:min(len(query), 40)], []any{strings.Join(found, ""), err}, []any{want, nil})
	}
	must(t, s.Index("a", "Renamed", &tracker.Job{}))
	old, _ := s.Search("bread")
	renamed, _ := s.Search("renamed")
	equal(t, "after indexing again", []int{len(old), len(renamed)}, []int{0, 1})
}
