package command

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
)

// runEach runs commands, each in its folder, in one PowerShell.
const runEach = `foreach ($one in ($env:COMMANDS | ConvertFrom-Json)) {
	Set-Location -LiteralPath $one.Folder
	try { Invoke-Expression $one.Text | Out-Null } catch {}
}`

func contents(t *testing.T, folder string) map[string]string {
	t.Helper()
	all := map[string]string{}
	if err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		text, _ := os.ReadFile(path) // A folder has none.
		all[filepath.ToSlash(path)] = string(text)
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return all
}

func (e Effect) covers(path string) bool {
	return e.Kind != Read && slices.ContainsFunc(e.Paths, func(listed string) bool {
		if e.Glob {
			return doublestar.MatchUnvalidated(listed, path) || doublestar.MatchUnvalidated(listed+"/**", path)
		}
		return strings.HasPrefix(path+"/", listed+"/")
	})
}

func TestRealPowerShellChangesOnlyWhatWasSaid(t *testing.T) {
	shell, err := exec.LookPath("pwsh")
	if err != nil {
		t.Skip("it needs PowerShell")
	}
	type trial struct {
		Folder, Text string
		before       map[string]string
	}
	var trials []trial
	for i, text := range []string{
		`Remove-Item -Recurse -Force "Old Photos" -Confirm:$false`, `del a.txt, in\b.txt`, `ri '*.tmp' -Recurse`, `erase in\*.tmp`,
		`Remove-Item -LiteralPath 'a[1].txt'`, `Remove-Item -Path in -Recurse -Include *.tmp`, `Remove-Item * -Recurse -Exclude a.txt`,
		`Move-Item -Destination in a.txt`, `mi a.txt b.txt`, `move in\b.txt`, `Move-Item *.tmp 'Old Photos'`, `Rename-Item in\b.txt c.txt`,
		`Rename-Item -NewName out -Path in`, `Copy-Item in\b.txt`, `copy in out -Recurse`, `Copy-Item -Path a.txt, x.tmp -Destination in`,
		`New-Item -ItemType Directory -Path in -Name css | Out-Null`, `ni new.txt -Value x`, `New-Item -Name new.txt`, `md out`,
		"cd in\r\nSet-Content a.txt 'x'", `cd in && echo hi > a.txt`, `cd nowhere; echo hi >> a.txt`, `sl in; sl ..; Clear-Content a.txt`,
		`echo hi | Out-File -FilePath new.txt`, `echo hi | Set-Content -Path new.txt`, `Add-Content -Value more *.tmp`,
		`Get-Content nothing 2> errors.txt`, `gci | Select-Object Name | Export-Csv list.csv -NoTypeInformation`, `Set-Content 'it''s.txt' x`,
	} {
		folder := filepath.Join(t.TempDir(), strconv.Itoa(i))
		for _, name := range []string{"a.txt", "a[1].txt", "a1.txt", "x.tmp", "in/b.txt", "in/y.tmp", "Old Photos/1.jpg"} {
			path := filepath.Join(folder, name)
			if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(name), 0o600) != nil {
				t.Fatal("could not write", path)
			}
		}
		trials = append(trials, trial{folder, text, contents(t, folder)})
	}
	listed, _ := json.Marshal(trials)
	home := t.TempDir()
	cmd := exec.Command(shell, "-NoProfile", "-NonInteractive", "-Command", runEach)
	cmd.Env = append(os.Environ(), "COMMANDS="+string(listed), "HOME="+home, "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off")
	out, _ := cmd.CombinedOutput() // Some commands are meant to fail.

	for _, trial := range trials {
		after, effects := contents(t, trial.Folder), effectsOf(trial.Text, PowerShell, Place{Dir: filepath.ToSlash(trial.Folder), Home: filepath.ToSlash(home)})
		if maps.Equal(trial.before, after) {
			t.Errorf("%s changed nothing:\n%s", trial.Text, out)
		}
		for _, path := range slices.Concat(slices.Collect(maps.Keys(trial.before)), slices.Collect(maps.Keys(after))) {
			was, existed := trial.before[path]
			if is, exists := after[path]; (was != is || existed != exists) && !slices.ContainsFunc(effects, func(e Effect) bool { return e.covers(path) }) {
				t.Errorf("%s changed %s, and we said %+v", trial.Text, path, effects)
			}
		}
	}
}
