//go:build unix

package fence

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"tickmark/agent/fence/limits"
)

func TestOrdinaryToolsWork(t *testing.T) {
	for name, try := range map[string]struct{ needs, command, want string }{
		"files": {"sh", `mkdir -p a/b && cp -a notes a/b/ && mv a/b/notes a/n && echo x >>a/n/a.txt && chmod 600 a/n/a.txt && touch -t 200101010000 a/n/a.txt &&
			ln -s n/a.txt a/l && cat a/l && rm -r a report.txt && find notes -type f`, "ax\nnotes/a.txt"},
		"scratch":  {"sh", `cp report.txt "$TMPDIR/r" && chmod 600 "$TMPDIR/r" && mv "$TMPDIR/r" back.txt && mv notes "$(mktemp -d "$TMPDIR/XXXX")" && cat back.txt`, "report"},
		"devices":  {"sh", `echo a >/dev/stdout; echo b >/dev/stderr; echo c >/dev/null; (echo d >/dev/stdout) >d.txt; cat <(cat d.txt)`, "a\nb\nd"},
		"a script": {"sh", `printf '#!/bin/sh\necho ran' >"$TMPDIR/s" && chmod +x "$TMPDIR/s" && "$TMPDIR/s"`, "ran"},
		"odd name": {"sh", `cp -p report.txt "old (deleted)" && chmod 600 "old (deleted)" && ls -l old* | cut -c1-10`, "-rw-------"},
		"umask":    {"sh", `umask 077; mkdir d; touch f; ls -ld d f | cut -c1-10`, "drwx------\n-rw-------"},
		"signals":  {"sh", `sleep 600 & kill $! && wait $! 2>/dev/null; echo $?`, "143"},
		"sed":      {"sed", `sed -i.old s/re/ex/ report.txt && cat report.txt`, "export"},
		"tar":      {"tar", `tar czf n.tgz notes && mkdir out && tar xzpf n.tgz -C out && cat out/notes/a.txt`, "a"},
		"make":     {"make", `printf 'out: report.txt\n\t@cp $< $@\n' >Makefile && make -s -j2 && cat out`, "report"},
		"node":     {"node", `node -e 'fs.promises.copyFile("report.txt", "copy.txt").then(() => console.log(child_process.execSync("cat copy.txt") + ""))'`, "report"},
		"sqlite":   {"python3", python(`import sqlite3; d = sqlite3.connect("a.db"); d.execute("create table t(a)"); d.commit(); print("ok")`), "ok"},
		"multiprocessing": {"python3", python(`import multiprocessing as m
for way in "fork", "spawn", "forkserver":
    with m.get_context(way).Pool(2) as pool: print(pool.map(abs, [-1]), end="")
print(m.Manager().list([2]))`), "[1][1][1][2]"},
		"libreoffice": {"soffice", `soffice --headless --convert-to pdf report.txt >/dev/null 2>&1; head -c4 report.pdf`, "%PDF"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSetting(t)
			s.needs(try.needs)
			s.prints(try.command, try.want)
		})
	}
}

func TestAToolOnThePathIsReadableButNotWhatIsBesideIt(t *testing.T) {
	s := newSetting(t, func(c *Config) { c.Env = append(c.Env, "PATH="+c.Home+"/.tool/bin:"+c.Home+":/usr/bin:/bin") })
	s.write(".tool/bin/greet", "#!/bin/sh\ncat ~/.tool/lib/greeting")
	s.write(".tool/lib/greeting", "hello")
	s.write(".tool/credentials", "s3cret")
	s.must(os.Chmod(s.path(".tool/bin/greet"), 0o755))
	s.prints("greet; cat ~/.tool/credentials ~/diary.txt 2>/dev/null || true", "hello")
}

func TestAnotherFolderCanBeGivenToRead(t *testing.T) {
	s := newSetting(t)
	s.permit.Readable = []string{s.path("other")}
	s.prints("cat ~/other/list.txt; (echo x >~/other/list.txt; cat ~/diary.txt) 2>/dev/null || true", "a list")
}

func TestAnInstallHasAPlaceOfItsOwn(t *testing.T) {
	s := newSetting(t)
	s.permit.Installs = true
	s.prints(`mkdir "$PYTHONUSERBASE/bin" && cd "$_" && printf '#!/bin/sh\necho new' >new && chmod +x new && rm -r "$OLDPWD/node_modules/old"`, "")
	s.permit.Installs = false
	s.prints(`new; rm "$PYTHONUSERBASE/bin/new" 2>/dev/null || echo kept`, "new\nkept")
}

func TestPipInstallsIntoThatPlace(t *testing.T) {
	s := newSetting(t, func(c *Config) { c.Env = append(c.Env, "PATH=/usr/bin:/bin") })
	s.needs("/usr/bin/pip3")
	s.permit.Installs = true
	s.prints(python(`import zipfile
with zipfile.ZipFile("bun-1-py3-none-any.whl", "w") as z:
    for name, text in {"bun.py": "print(12)", "bun-1.dist-info/RECORD": "", "bun-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: bun\nVersion: 1",
        "bun-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any"}.items(): z.writestr(name, text)`)+
		` && pip3 install -q --no-index --root-user-action=ignore ./bun-1*.whl`, "")
	s.permit.Installs = false
	s.prints(python("import bun"), "12")
}

func TestSitesAreReachedByNameAndWithLeave(t *testing.T) {
	var heard []string
	site := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "rates") }))
	plain := httptest.NewServer(site.Config.Handler)
	t.Cleanup(func() { site.Close(); plain.Close() })
	s := newSetting(t, func(c *Config) {
		address := plain.Listener.Addr().String()
		c.Sites = map[string]string{"secure.example": site.Listener.Addr().String(), "plain.example": address, "declined.example": address}
	})
	s.needs("curl")
	s.permit.Site = func(_ context.Context, name string) bool {
		heard = append(heard, name)
		return name != "declined.example"
	}
	s.prints("curl -sk https://secure.example/; "+python(`import urllib.request as r; print(r.urlopen("http://Plain.example/x").read().decode())`), "ratesrates")
	local := "http://127.0.0.1:" + s.listen("tcp4", "127.0.0.1:0")
	run := s.prints(`for u in http://declined.example `+local+` `+strings.Replace(local, "127.0.0.1", "localhost", 1)+`; do
		curl -s -o /dev/null -w '%{http_code} ' --noproxy '' $u; done; curl -s -o /dev/null -w '%{http_code}' -x "${http_proxy#*@}" http://plain.example`, "403 403 403 407")
	if want := []string{"secure.example", "plain.example", "declined.example"}; !slices.Equal(heard, want) || s.visits.Load() > 0 {
		t.Errorf("asked about %q, with %d visits to a local server", heard, s.visits.Load())
	}
	if !slices.Contains(run.Refusals(), limits.Refusal{Reason: limits.Site, What: "declined.example"}) {
		t.Errorf("refused %v", run.Refusals())
	}
}

// withSite returns a setting in which plain.example answers with the address that it was asked for.
func withSite(t *testing.T) *setting {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.RequestURI) }))
	t.Cleanup(site.Close)
	s := newSetting(t, func(c *Config) { c.Sites = map[string]string{"plain.example": site.Listener.Addr().String()} })
	s.needs("curl")
	return s
}

func TestASiteGetsTheQueryAsItWasSent(t *testing.T) {
	s := withSite(t)
	s.permit.Site = func(context.Context, string) bool { return true }
	const query = "/rates?to=JPY&from=EUR;USD&fee=5%"
	s.prints("curl -s 'http://plain.example"+query+"'", query)
}

func TestASiteThatIsAllowedLateIsReachedOnTheNextTry(t *testing.T) {
	s := withSite(t)
	var allowed atomic.Bool
	s.permit.Site = func(context.Context, string) bool { return allowed.Load() }
	_, release := s.hold("curl -s -o /dev/null http://plain.example/first", "curl -s http://plain.example/second")
	allowed.Store(true)
	if got := release(); got != "/second" {
		t.Errorf("it printed %q", got)
	}
}
