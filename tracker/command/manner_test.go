package command

import "testing"

func TestManner(t *testing.T) {
	for src, want := range map[string]Manner{
		`cat a > b && echo "x & y" 2>&1`:   {},
		`rm a & rm b & wait`:               {},
		`mkdir d && cp -a link d`:          {Copies: true},
		`bash -c 'rm a &'`:                 {Detaches: true},
		`python3 a.py; .venv/bin/pip list`: {Python: "python"},
		`python -m pip install x`:          {Python: "pip"},
		`brew install x`:                   {InstallsWidely: true},
	} {
		if _, got := Effects(src, Bash, Place{Dir: "/work", Home: "/home"}); got != want {
			t.Errorf("%s: got %+v, want %+v", src, got, want)
		}
	}
}
