# shellcheck shell=sh
# Runs the compiled tests of each package named, in that package's folder.
set -eu
. /src/packaging/windows/wine/start.sh

status=0
for folder; do
	name=$(echo "$folder" | tr / -)
	# shellcheck disable=SC2086 # The flags are split on purpose.
	if (cd "/src/$folder" && wine "/out/$name.exe" -test.v -test.timeout 10m $TESTFLAGS) </dev/null >"/out/$name.log" 2>&1; then
		echo "ok: $folder ($(grep -c '^--- PASS' "/out/$name.log") passed, $(grep -c '^--- SKIP' "/out/$name.log") skipped)"
	else
		echo "FAIL: $folder; see dist/test/$name.log"
		grep -E '^ *--- FAIL|^panic' "/out/$name.log" || true
		status=1
	fi
done
exit $status
