package command

import "testing"

func TestCheck(t *testing.T) {
	for d, commands := range map[Dialect]map[string]bool{
		Bash: {
			`go test ./...`:                             true,
			`cd site && npm run build 2>&1`:             true,
			`(cd a && CI=1 timeout 60 npm test > log)`:  true,
			`echo start; .venv/bin/python -m pytest -q`: true,
			`npx tsc --noEmit && npm run lint:css`:      true,
			`time make -j 4 check`:                      true,
			`./gradlew test`:                            true,
			`uv run ruff check .`:                       true,
			`npm test | tail -5`:                        false,
			`npm test || true`:                          false,
			`true || npm test`:                          false,
			`npm test; echo done`:                       false,
			`npm test &`:                                false,
			`! npm test`:                                false,
			`npm install && npm test`:                   false,
			`npm test && rm x`:                          false,
			`npm test && cd x`:                          false,
			`exit 0; npm test`:                          false,
			`set -e; false; npm test`:                   false,
			`pytest() { true; }; pytest`:                false,
			`echo $(npm test)`:                          false,
			`pytest --version`:                          false,
			`make -n test`:                              false,
			`make clean`:                                false,
			`npm run dev`:                               false,
			`cd site`:                                   false,
			`go test "`:                                 false,
			``:                                          false,
		},
		PowerShell: {
			`dotnet test`:                      true,
			`cd site; npm.cmd test 2>&1`:       true,
			`npm test | Select-Object -Last 5`: false,
			`npm test; echo done`:              false,
			`'pytest'`:                         false,
		},
	} {
		for src, want := range commands {
			if IsCheck(src, d) != want {
				t.Errorf("%s: want %v", src, want)
			}
		}
	}
}
