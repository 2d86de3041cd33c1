package supervisor

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/command"
)

// maxScript is the size above which a file is not read to see whether it has changed.
const maxScript = 64 << 20

// ruleFor returns the rule that would cover exactly this request, if there can be one.
func ruleFor(r *request) *tracker.Rule {
	switch call := r.call; {
	case call.Tool == agent.ToolShell:
		return commandRule(r)
	case call.Tool == agent.ToolWebSearch:
		return &tracker.Rule{Kind: tracker.RuleWebSearch}
	case call.Tool == agent.ToolOther && call.Name != "Monitor": // Any use of that would cover any command.
		return &tracker.Rule{Kind: tracker.RuleTool, Value: call.Name}
	case len(r.effects) == 0:
		return nil
	case call.Tool == agent.ToolFetch && len(r.effects[0].Names) > 0:
		return &tracker.Rule{Kind: tracker.RuleSite, Value: r.effects[0].Names[0]}
	case call.Tool == agent.ToolRead:
		return &tracker.Rule{Kind: tracker.RuleRead, Value: checkpoint.Resolve(r.effects[0].Paths[0])}
	case call.Tool == agent.ToolWrite || call.Tool == agent.ToolEdit:
		return &tracker.Rule{Kind: tracker.RuleWrite, Value: checkpoint.Resolve(r.effects[0].Paths[0])}
	}
	return nil
}

// commandRule covers one command, letter for letter, run in one place with its scripts as they are now.
func commandRule(r *request) *tracker.Rule {
	rule := &tracker.Rule{Kind: tracker.RuleCommand, Value: r.call.Command}
	digest := sha256.New()
	_, _ = fmt.Fprintf(digest, "%q %t\n", r.dir, r.call.PowerShell)
	for _, effect := range r.effects {
		if effect.Opaque {
			return nil
		}
		for _, script := range effect.Scripts {
			if r.rewrites(script) {
				return nil
			}
			info, err := os.Stat(script)
			if err != nil {
				continue
			}
			if !info.Mode().IsRegular() || info.Size() > maxScript {
				return nil
			}
			content, err := os.ReadFile(script)
			if err != nil {
				return nil
			}
			_, _ = fmt.Fprintf(digest, "%q %x\n", script, sha256.Sum256(content))
			rule.Scripts = appendNames(rule.Scripts, filepath.Base(script))
		}
	}
	rule.Digest = hex.EncodeToString(digest.Sum(nil))
	return rule
}

// rewrites reports whether a command may change a script before it runs it.
func (r *request) rewrites(script string) bool {
	return slices.ContainsFunc(r.effects, func(effect command.Effect) bool {
		return onFiles(effect.Kind) && slices.ContainsFunc(r.reach(effect), func(place string) bool { return holds(place, checkpoint.Resolve(script)) })
	})
}
