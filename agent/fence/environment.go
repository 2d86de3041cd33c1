package fence

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// passed matches the variables that reach a fenced command. Any other could hold a key.
var passed = regexp.MustCompile(`^(HOME|USER|LOGNAME|SHELL|PWD|TERM|TZ|LANG|LANGUAGE|LC_[A-Z]+|CLAUDECODE|GIT_EDITOR|TICKMARK_FAMILY_\w+|` +
	`SSL_CERT_(FILE|DIR)|(REQUESTS|CURL)_CA_BUNDLE|NODE_EXTRA_CA_CERTS|LD_LIBRARY_PATH|PYTHONPATH|NODE_PATH|DEVELOPER_DIR|SDKROOT|` +
	`VIRTUAL_ENV|CONDA_PREFIX|GOROOT|(JAVA|CARGO|RUSTUP|VOLTA)_HOME|(PYENV|RBENV|DOTNET)_ROOT|(PYENV|RBENV)_VERSION|(NVM|ASDF|ASDF_DATA)_DIR)=`)

func lookUp(env []string, name string) string {
	for _, variable := range slices.Backward(env) {
		if value, ok := strings.CutPrefix(variable, name+"="); ok {
			return value
		}
	}
	return ""
}

// tempDir returns where the fence goes. The path of a socket in it has to stay within about a hundred bytes.
func tempDir(env []string) string {
	const longest = 50
	dir := lookUp(env, "TMPDIR")
	if info, err := os.Stat(dir); err != nil || !info.IsDir() || !filepath.IsAbs(dir) || len(dir) > longest || strings.Contains(dir, " ") {
		return "/tmp"
	}
	return dir
}

// environment returns that of a fenced command. Tools are told to keep their settings and caches in the scratch folder.
func (f *Fence) environment(given []string, proxy string) []string {
	env := slices.DeleteFunc(slices.Clone(given), func(variable string) bool { return !passed.MatchString(variable) })
	kept, packages := filepath.Join(f.Scratch(), toolsFolder), f.config.Packages
	env = append(env,
		"PATH="+cmp.Or(lookUp(given, "PATH"), "/usr/bin:/bin"), "TMPDIR="+f.Scratch(), "TMPPREFIX="+f.Scratch()+"/zsh",
		"XDG_CACHE_HOME="+kept+"/cache", "XDG_CONFIG_HOME="+kept+"/config", "XDG_DATA_HOME="+kept+"/data", "XDG_STATE_HOME="+kept+"/state",
		"MPLCONFIGDIR="+kept+"/matplotlib", "MPLBACKEND=Agg", "PYTHONDONTWRITEBYTECODE=1", "PIP_BREAK_SYSTEM_PACKAGES=1", "PIP_DISABLE_PIP_VERSION_CHECK=1",
		"npm_config_cache="+kept+"/npm", "npm_config_userconfig="+kept+"/npmrc", "npm_config_update_notifier=false", "npm_config_prefix="+packages,
		"GOPATH="+packages, "GOCACHE="+kept+"/go", "GIT_CONFIG_GLOBAL="+kept+"/gitconfig", "GIT_OPTIONAL_LOCKS=0",
		"NODE_USE_ENV_PROXY=1", "NO_PROXY=localhost,127.0.0.1,::1", "no_proxy=localhost,127.0.0.1,::1",
	)
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"} {
		env = append(env, name+"="+proxy)
	}
	if _, err := os.Stat(packages); err != nil {
		return env
	}
	first := func(name, dir string) string {
		return strings.TrimSuffix(name+"="+filepath.Join(packages, dir)+":"+lookUp(env, name), ":")
	}
	return setEnv(env, "PYTHONUSERBASE="+packages, first("PATH", "bin"), first("NODE_PATH", "lib/node_modules"))
}

func setEnv(env []string, variables ...string) []string {
	return append(slices.DeleteFunc(slices.Clone(env), func(old string) bool {
		name, _, _ := strings.Cut(old, "=")
		return slices.ContainsFunc(variables, func(variable string) bool { return strings.HasPrefix(variable, name+"=") })
	}), variables...)
}

// toolsFolder is the part of the scratch folder that stands in for the hidden folders of a home.
const toolsFolder = ".tools"

var gitIdentity = regexp.MustCompile(`(?im)^[ \t]*(name|email)[ \t]*=.*$`)

// furnish makes the scratch folder. Of the person's git settings, which may hold keys, it takes who they are.
func furnish(scratch, home string) error {
	for _, dir := range []string{"cache", "config", "data", "state"} {
		if err := os.MkdirAll(filepath.Join(scratch, toolsFolder, dir), 0o700); err != nil {
			return err
		}
	}
	theirs, _ := os.ReadFile(filepath.Join(home, ".gitconfig")) // Most people have none.
	_, user, _ := bytes.Cut(theirs, []byte("[user]"))
	user, _, _ = bytes.Cut(user, []byte("\n["))
	ours := "[user]\n" + string(bytes.Join(gitIdentity.FindAll(user, -1), []byte("\n"))) + "\n"
	return os.WriteFile(filepath.Join(scratch, toolsFolder, "gitconfig"), []byte(ours), 0o600)
}

// preparePackages makes the place for a folder's installs. Python then looks there and no longer among
// the person's own packages, so it is pointed back to those.
func preparePackages(packages, home string) {
	if _, err := os.Stat(packages); err == nil {
		return
	}
	_ = os.MkdirAll(packages, 0o700) // The install says what is wrong.
	for _, base := range []string{".local", "Library/Python/*"} {
		own, _ := filepath.Glob(filepath.Join(home, base, "lib", "python*", "site-packages"))
		for _, theirs := range own {
			ours := filepath.Join(packages, "lib", filepath.Base(filepath.Dir(theirs)), "site-packages")
			if os.MkdirAll(ours, 0o700) == nil {
				_ = os.WriteFile(filepath.Join(ours, "own.pth"), []byte(theirs+"\n"), 0o600)
			}
		}
	}
}
