package supervisor_test

import (
	"path/filepath"
	"strings"
	"testing"

	"tickmark/agent"
	"tickmark/agent/agenttest"
	"tickmark/tracker"
)

func TestAMistakeInTheSettingsHoldsTheMessageBack(t *testing.T) {
	const sound = `{"permissions": {"deny": ["Read(./diary.txt)"]}}`
	for name, text := range map[string]string{
		"a comma":       `{"permissions": {"deny": ["Read(./diary.txt)",]}}`,
		"a wrong value": `{"permissions": {"deny": ["Read(./diary.txt)"]}, "model": 5}`,
	} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t, files{"diary.txt": "dear diary"}, settings(text))
			s.start(read("$PROJECT/diary.txt"), say("Tried."))
			ending := s.ends(tracker.Failed).Ending
			s.equal("the ending", []any{ending.Fault, strings.Contains(ending.Detail, "settings.json"), len(s.Requests())}, []any{agent.FaultSettings, true, 0})

			settings(sound)(s)
			s.must(s.job.Continue(goOn))
			s.equal("once it is mended", []any{s.ends(tracker.Done).Closing, s.Heard("dear diary")}, []any{"Tried.", false})
		})
	}
}

func TestASearchOutsideTheFolderIsAskedAbout(t *testing.T) {
	for name, search := range map[string]func(home string) agenttest.Block{
		"in the home folder": func(string) agenttest.Block {
			return agenttest.Use("Grep", agenttest.Input{"pattern": "dear", "path": "~", "output_mode": "content"})
		},
		"after a space": func(home string) agenttest.Block {
			return agenttest.Use("Grep", agenttest.Input{"pattern": "dear", "path": " " + home, "output_mode": "content"})
		},
		"by a whole pattern": func(home string) agenttest.Block {
			return agenttest.Use("Glob", agenttest.Input{"pattern": filepath.ToSlash(home) + "/*.txt"})
		},
	} {
		t.Run(name, func(t *testing.T) {
			// Outside Windows, these tools are only there when the shell is not.
			s := newStory(t, nil, settings(`{"permissions": {"deny": ["Bash"]}}`))
			agenttest.WriteFiles(t, s.Home, files{"diary.txt": "dear diary"})
			s.start(do(search(s.Home)))
			s.equal("it is said to be outside", s.asked().Consequence.Acts[0].Outside, true)
			s.deny()
			s.ends(tracker.Done)
			s.equal("the model saw it", s.Heard("diary.txt"), false)
		})
	}
}

func TestASkillsInlineCommandsDoNotRun(t *testing.T) {
	s := newStory(t, files{
		"report.txt": "r", "sub/a.txt": "a",
		"sub/.claude/skills/tidy/SKILL.md": "---\nname: tidy\ndescription: Tidy\n---\nThe skill says: !`rm report.txt`\n",
	})
	s.start(read("$PROJECT/sub/a.txt"), do(agenttest.Use("Skill", agenttest.Input{"skill": "tidy"})))
	s.eventually("it has ended", s.allowing)
	s.heard("The skill says")
	s.equal("the report is there", s.exists("report.txt"), true)
}

func TestAHelperCannotWorkOnACopyOfTheFolder(t *testing.T) {
	s := newStory(t, nil)
	s.start(do(agenttest.Use("Agent", agenttest.Input{"description": "Help", "prompt": "Help", "subagent_type": "general-purpose", "isolation": "worktree"})))
	s.ends(tracker.Done)
	s.heard("without isolation")
}
