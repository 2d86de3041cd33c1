package trust

import (
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// describer lists what one file would run, and reports whether it could tell.
type describer func(s *scan, at place, data []byte) bool

// describerFor returns nil for a file that runs nothing by itself.
func describerFor(at place) describer {
	role, _ := at.role()
	name := strings.ToLower(filepath.Base(at.path))
	switch {
	case role == "settings.json", role == "settings.local.json", role == "scheduled_tasks.json",
		name == ".mcp.json", role == "skills" && name == "hooks.json",
		name == "plugin.json" && filepath.Base(filepath.Dir(at.path)) == ".claude-plugin":
		return (*scan).describeJSON
	case role == "skills" && name == "skill.md", role == "workflows",
		(role == "commands" || role == "agents") && path.Ext(name) == ".md":
		return (*scan).describeSkill
	}
	return nil
}

// describeJSON goes through every member, so that neither of two with the same
// name can hide the other.
func (s *scan) describeJSON(at place, data []byte) bool {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	settings := gjson.ParseBytes(data)
	if err != nil || !gjson.ValidBytes(data) || !settings.IsObject() {
		return false
	}
	for key, value := range settings.ForEach {
		s.describeSetting(at, key.Str, value)
	}
	return true
}

func (s *scan) describeSetting(at place, key string, value gjson.Result) {
	switch key {
	case "hooks":
		for _, hook := range find(value, "", "", "hooks", "") {
			s.addProgram(Hook, hook, at)
		}
	case "mcpServers":
		for _, server := range find(value, "") {
			s.addProgram(Server, server, at)
			s.addVariables(find(server, "env"))
			for _, helper := range find(server, "headersHelper") {
				s.addCommand(Helper, helper.Str, at)
			}
		}
	case "statusLine", "subagentStatusLine", "fileSuggestion":
		s.addProgram(Helper, value, at)
	case "awsAuthRefresh", "awsCredentialExport", "gcpAuthRefresh", "processWrapper":
		s.addCommand(Helper, value.String(), at)
	case "env":
		s.addVariables([]gjson.Result{value})
	case "permissions":
		s.addAll(AllowRule, find(value, "allow", ""), find(value, "additionalDirectories", ""))
	case "enabledPlugins":
		for name, enabled := range value.ForEach {
			if enabled.Type != gjson.False {
				s.add(Plugin, name.Str)
			}
		}
	case "extraKnownMarketplaces", "additionalMarketplaces":
		s.addAll(Plugin, find(value, "", "source", "repo"), find(value, "", "source", "url"), find(value, "", "source", "path"))
	case "name":
		if role, _ := at.role(); role == "skills" {
			s.add(Plugin, value.Str)
		}
	case "tasks":
		s.addAll(Schedule, find(value, "", "prompt"))
	default:
		if strings.HasSuffix(key, "Helper") {
			s.addCommand(Helper, value.String(), at)
		}
	}
}

// find returns all values at a path of keys, in which "" stands for any member or element.
func find(value gjson.Result, keys ...string) []gjson.Result {
	if len(keys) == 0 {
		return []gjson.Result{value}
	}
	if value.Type != gjson.JSON {
		return nil
	}
	var found []gjson.Result
	for key, member := range value.ForEach {
		if keys[0] == "" || keys[0] == key.Str {
			found = append(found, find(member, keys[1:]...)...)
		}
	}
	return found
}

func (s *scan) addAll(kind Kind, lists ...[]gjson.Result) {
	for _, list := range lists {
		for _, value := range list {
			s.add(kind, value.String())
		}
	}
}

// addProgram lists an object that holds a command with its arguments, an
// address, a prompt or the name of a server's tool.
func (s *scan) addProgram(kind Kind, program gjson.Result, at place) {
	var args []string
	for _, arg := range find(program, "args", "") {
		args = append(args, arg.String())
	}
	for _, command := range find(program, "command") {
		line := command.String()
		s.recordScripts(append([]string{line}, args...), at)
		for _, arg := range args {
			line += " " + quoted(arg)
		}
		s.addCommand(kind, line, at)
	}
	s.addAll(kind, find(program, "url"), find(program, "prompt"), find(program, "tool"))
}

// quoted shows where an argument begins and ends.
func quoted(arg string) string {
	if arg != "" && !strings.ContainsAny(arg, " \t\n'\";&|<>()") {
		return arg
	}
	return "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
}

var secretName = regexp.MustCompile(`(?i)key|token|secret|passw|credential|headers`)

func (s *scan) addVariables(environments []gjson.Result) {
	for _, environment := range environments {
		for name, value := range environment.ForEach {
			if secretName.MatchString(name.Str) {
				s.add(Variable, name.Str+"=…")
			} else {
				s.add(Variable, name.Str+"="+value.String())
			}
		}
	}
}

var (
	frontMatterCommand = regexp.MustCompile(`(?m)^[ \t-]*command:[ \t]*(?:'(.*)'|"(.*)"|(.*?))[ \t\r]*$`)
	inlineCommand      = regexp.MustCompile("!`([^`]+)`|(?s)```!(.+?)```")
)

// describeSkill lists a skill by name, with the commands that using it runs.
func (s *scan) describeSkill(at place, data []byte) bool {
	role, name := at.role()
	if role == "skills" {
		name = path.Dir(name)
	}
	s.add(Skill, strings.TrimSuffix(name, ".md"))
	frontMatter, _, _ := strings.Cut(string(data), "\n---")
	for _, match := range frontMatterCommand.FindAllStringSubmatch(frontMatter, -1) {
		s.addCommand(Hook, match[1]+match[2]+match[3], at)
	}
	for _, match := range inlineCommand.FindAllStringSubmatch(string(data), -1) {
		s.addCommand(Helper, strings.TrimSpace(match[1]+match[2]), at)
	}
	return true
}
