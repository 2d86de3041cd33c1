package supervisor_test

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"tickmark/agent"
	"tickmark/agent/agenttest"
	"tickmark/app/message"
	"tickmark/tracker"
	"tickmark/tracker/history"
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

func TestAToolWhoseReachIsNotKnownAsksThoughClaudeCodeWouldNot(t *testing.T) {
	s := newStory(t, nil)
	s.start(do(agenttest.Use("ListAgents", agenttest.Input{})))
	ask := s.asked()
	s.equal("the ask", []any{ask.Call.Name, ask.Consequence.Risk}, []any{"ListAgents", tracker.RiskBeyond})
	s.deny()
	s.ends(tracker.Done)
}

// No real Claude Code has an option that is not classified.
func TestAnOptionThatIsNotKnownAsks(t *testing.T) {
	for tool, input := range map[string]string{"Read": `"file_path":"a.txt"`, "Write": `"file_path":"a.txt"`, "Bash": `"command":"ls"`, "Agent": `"prompt":"Go"`} {
		t.Run(tool, func(t *testing.T) {
			s := newStory(t, nil)
			call := fmt.Sprintf(`"tool_name":%q,"tool_use_id":"c","%%s":{%s,"host":"elsewhere"}`, tool, input)
			s.app.Claude.Use(agenttest.StandIn(t, agenttest.Await("Request number"),
				agenttest.Print(standInInit, `{"type":"control_request","request_id":"h","request":{"subtype":"hook_callback","input":{"hook_event_name":"PreToolUse",`+fmt.Sprintf(call, "tool_input")+`}}}`),
				agenttest.Await(`"permissionDecision":"ask"`),
				agenttest.Print(`{"type":"control_request","request_id":"a","request":{"subtype":"can_use_tool",`+fmt.Sprintf(call, "input")+`}}`)))
			s.start()
			c := s.asked().Consequence
			s.equal("its risk, and what Always would cover", []any{c.Risk, c.Always}, []any{tracker.RiskBeyond, (*tracker.Rule)(nil)})
		})
	}
}

func TestADeletedJobsWordsAreGoneFromTheDataFolder(t *testing.T) {
	s := newStory(t, nil)
	other := s.beside(s.Folder)
	other.start(say("Another job."))
	other.ends(tracker.Done)
	s.start(plan("Pay the zyxwvutsrq"), task(1, write("zyxwvutsrq.txt", "zyxwvutsrq")), say(strings.Repeat("I paid the zyxwvutsrq. ", 2000)))
	s.ends(tracker.Done)
	s.must(s.app.Drafts.Set(s.job.ID, message.Message{Text: "zyxwvutsrq"}))
	s.must(s.job.Delete())
	s.beside(s.config.Data).walk(func(name string, _ fs.FileInfo, content string) {
		if strings.HasPrefix(name, "history.db") && strings.Contains(content, "xwvutsrq") {
			t.Errorf("%s still holds its words", name)
		}
	})
}

func TestAMessageThatIsNotSentLeavesNoCopiesOfItsAttachments(t *testing.T) {
	s := newStory(t, nil)
	s.start()
	s.ends(tracker.Done)
	unlock, err := s.history().Lock(s.job.ID)
	s.must(err)
	defer unlock()
	s.fails(s.job.Send(message.Message{Attachments: []message.Attachment{{Name: "a.txt", Text: "a"}}}), history.ErrInUse)
	s.beside(filepath.Join(s.config.Data, "attachments", s.job.ID)).holds(files{})
}
