# shellcheck shell=bash
# What the checks share. They run on Debian or Ubuntu, from the root of the checkout.

step() {
  printf '\n==> %s (at %d s)\n' "$*" "$SECONDS"
  "$@"
}

fail() { echo "FAILED: $*" >&2 && exit 1; }

# need_debian PROGRAM:PACKAGE...
need_debian() {
  local pair missing=() sudo=()
  for pair; do type -P "${pair%:*}" >/dev/null || missing+=("${pair#*:}"); done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >/dev/null
}

# need_conda PROGRAM PACKAGE: puts the program on PATH.
need_conda() {
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/steward/$2
  type -P "$1" >/dev/null && return
  [[ -x $prefix/bin/$1 ]] || micromamba create -q -y -p "$prefix" --override-channels -c conda-forge "$2"
  export PATH=$PATH:$prefix/bin
}

send() { kcat -b "$STEWARD_KAFKA_BOOTSTRAP" -t "steward.$1" -P "${@:2}"; }
records() { kcat -b "$STEWARD_KAFKA_BOOTSTRAP" -t "steward.$1" -C -e -q -f '%h %s\n'; }

# expect TOPIC PATTERN: prints the records that match, once there is one.
expect() {
  local deadline=$((SECONDS + 120))
  until records "$1" | grep -a -- "$2"; do
    ((SECONDS < deadline)) || fail "nothing on steward.$1 matches $2"
    sleep 0.5
  done
}

# The JDK that the launcher finds.
JAVA_HOME=$(./steward test --version | sed -n 's/^Java version: .*runtime: //p')
export JAVA_HOME
