package checkpoint

import (
	"path/filepath"
	"strings"
)

const (
	intentMagic  = "TMRSTR1\n"
	intentSuffix = ".restore"
)

// intent is a restore, written down before it starts and removed when it is
// recorded. One that is found later was interrupted.
type intent struct {
	token  string // Part of the names of its temporary files.
	deltas []delta
}

// Interrupted returns the jobs with a restore that was begun and has not ended.
// Each needs a Finish or a Revert before it can go back again.
func (s *Store) Interrupted() ([]string, error) {
	jobs, err := named(filepath.Join(s.dir, jobsDir), intentSuffix)
	var stopped []string
	for _, job := range jobs {
		// A restore that is still running, perhaps in another process, holds the lock.
		lock := s.jobLock(job)
		free, err := lock.TryLock()
		if release(lock); err != nil {
			return nil, err
		}
		if free {
			stopped = append(stopped, job)
		}
	}
	return stopped, err
}

func (s *Store) writeIntent(job string, in intent) error {
	var e encoder
	e.string(in.token)
	e.deltas(in.deltas)
	return writeFramed(s.jobPath(job, intentSuffix), intentMagic, e.buf)
}

func (s *Store) readIntent(job string) (intent, error) {
	d, err := readFramed(s.jobPath(job, intentSuffix), intentMagic)
	if err != nil {
		return intent{}, err
	}
	in := intent{d.string(), d.deltas()}
	if d.require(validName(in.token) && !strings.Contains(in.token, `\`)); d.err != nil {
		return intent{}, d.err
	}
	return in, nil
}

// reversed returns the intent that undoes this one.
func (in intent) reversed() intent {
	back := intent{token: in.token}
	for _, d := range in.deltas {
		back.deltas = append(back.deltas, delta{d.path, d.author, d.after, d.before})
	}
	return back
}

// onTheWay reports whether a restore from before to after can leave a path as
// now. A file and a folder cannot change places in one move, so there may be nothing.
func onTheWay(before, after, now *Version) bool {
	return alike(now, before) || alike(now, after) || now.Type == None && (before.Type == Dir) != (after.Type == Dir)
}
