# Runs the program: the one that TIDEWATER names, or else a release build of this checkout.
scripts=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tidewater() { "${TIDEWATER:-$scripts/run}" "$@"; }
