package command

import "testing"

func TestCheck(t *testing.T) {
	for d, stories := range map[Dialect][]story{
		Bash: {
			{`go test ./...`, `go test`},
			{`cd site && npm run build 2>&1`, `npm run build`},
			{`(cd a && CI=1 timeout 60 npm test > log)`, `npm test`},
			{`echo start; .venv/bin/python -m pytest -q`, `pytest`},
			{`npx tsc --noEmit && npm run lint:css`, `tsc && npm run lint:css`},
			{`time make -j 4 check`, `make check`},
			{`./gradlew test`, `gradlew test`},
			{`uv run ruff check .`, `ruff check`},
			{`npm test | tail -5`, ``},
			{`npm test || true`, ``},
			{`true || npm test`, ``},
			{`npm test; echo done`, ``},
			{`npm test &`, ``},
			{`! npm test`, ``},
			{`npm install && npm test`, ``},
			{`npm test && rm x`, ``},
			{`npm test && cd x`, ``},
			{`exit 0; npm test`, ``},
			{`set -e; false; npm test`, ``},
			{`pytest() { true; }; pytest`, ``},
			{`echo $(npm test)`, ``},
			{`pytest --version`, ``},
			{`make -n test`, ``},
			{`make clean`, ``},
			{`npm run dev`, ``},
			{`cd site`, ``},
			{`go test "`, ``},
			{``, ``},
		},
		PowerShell: {
			{`dotnet test`, `dotnet test`},
			{`cd site; npm.cmd test 2>&1`, `npm test`},
			{`npm test | Select-Object -Last 5`, ``},
			{`npm test; echo done`, ``},
			{`'pytest'`, ``},
		},
	} {
		for _, s := range stories {
			if name, ok := Check(s.src, d); name != s.want || ok != (s.want != "") {
				t.Errorf("%s: got %q, %v; want %q", s.src, name, ok, s.want)
			}
		}
	}
}
