package approval

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/tracker/command"
	"tickmark/tracker/paths"
)

// maxScript is the size above which a file is not read to see whether it has changed.
const maxScript = 64 << 20

// Rule returns the rule that would cover exactly this call, if there can be one.
func (a *Action) Rule(ctx context.Context) *tracker.Rule {
	switch call := a.call; {
	case call.Tool == agent.ToolShell:
		return a.commandRule(ctx)
	case call.Tool == agent.ToolWebSearch:
		return &tracker.Rule{Kind: tracker.RuleWebSearch}
	case call.Tool == agent.ToolOther && !call.Unusual():
		return &tracker.Rule{Kind: tracker.RuleTool, Value: call.Name}
	case len(a.effects) == 0:
		return nil
	case call.Tool == agent.ToolFetch && len(a.effects[0].Names) > 0:
		return &tracker.Rule{Kind: tracker.RuleSite, Value: a.effects[0].Names[0]}
	case call.Tool == agent.ToolWrite || call.Tool == agent.ToolEdit:
		return &tracker.Rule{Kind: tracker.RuleWrite, Value: paths.Real(a.effects[0].Paths[0])}
	}
	return nil
}

// commandRule covers one command, letter for letter, run in one place with its scripts as they are now.
func (a *Action) commandRule(ctx context.Context) *tracker.Rule {
	rule := &tracker.Rule{Kind: tracker.RuleCommand, Value: a.call.Command}
	digest := sha256.New()
	_, _ = fmt.Fprintf(digest, "%q %t\n", a.dir, a.call.PowerShell)
	for _, effect := range a.effects {
		if effect.Opaque {
			return nil
		}
		for _, script := range effect.Scripts {
			if a.rewrites(ctx, script) {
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
func (a *Action) rewrites(ctx context.Context, script string) bool {
	return slices.ContainsFunc(a.expand(ctx), func(effect command.Effect) bool {
		return onFiles(effect.Kind) && slices.ContainsFunc(a.reach(effect), func(place string) bool { return paths.Holds(place, paths.Real(script)) })
	})
}
