# shellcheck shell=bash disable=SC2034 # The scripts that source it use its variables.
# What `image` and `manifests` share: Podman with a store of its own, and the checks of a running server.

store=${CARGO_TARGET_DIR:-$PWD/target}/image
base=localhost/givens-base:bookworm
image=localhost/givens:test
sample='2 ---5-92-7 67-3----4 -----2--- -492---85 --------- 23---416- ---1----- 5----8-91 8-49-7--- '
sample+='---5-92-7 67-3----4 -----2--- -492---85 --------- 23---416- --------- 5----8-91 8-49-7---'
# The path of a socket has about a hundred bytes, so what runs is kept apart from the store.
run=/run/givens-test
# By its path, since a function below has its name.
engine=("$(type -P podman || true)" --root "$store/images" --runroot "$run/containers" --tmpdir "$run/podman"
    --network-config-dir "$run/networks" --storage-driver vfs)
export CONTAINERS_CONF=$PWD/tests/deploy/containers.conf

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

need() {
    for tool; do type -P "$tool" > /dev/null || fail "$tool is not installed"; done
}

expect() {
    [[ $2 == "$3" ]] || fail "$1 is '$2', not '$3'"
    echo "ok: $1"
}

eventually() {
    for _ in {1..300}; do
        "${@:2}" &> /dev/null && return
        sleep 0.2
    done
    fail "waited in vain until $1"
}

# Without systemd it has no timer for health checks, and says so each time.
podman() {
    timeout --foreground 1h "${engine[@]}" "$@" 2> >(grep --invert-match systemd >&2)
}

# The reply of the server at $address to the path $1, with curl's other arguments after it.
get() {
    curl --silent --show-error --fail --noproxy '*' --max-time 30 \
        ${token:+--oauth2-bearer "$token"} "http://${address:?}$1" "${@:2}"
}

check_service() {
    eventually "$1 is ready" get /readyz
    expect "the reply of $1 to the judge's sample" "$(get /validate --data "$sample" && echo .)" $'SI\nNO\n.'
    get '/render?format=pdf' --data "$sample" > "$store/book.pdf"
    expect "its reply to a book that it has printed, which a child process reads" \
        "$(get /validate --data-binary @- < "$store/book.pdf" && echo .)" $'SI\nNO\n.'
}

# What the kernel holds the container $1 to: its memory in MiB, and whether it may write or has any capability.
confinement() {
    local pid group limit
    pid=$(podman inspect --format '{{.State.Pid}}' "$1")
    if group=$(grep :memory: "/proc/$pid/cgroup"); then
        limit=/sys/fs/cgroup/memory${group##*:}/memory.limit_in_bytes
    else
        limit=/sys/fs/cgroup$(sed -n 's/^0:://p' "/proc/$pid/cgroup")/memory.max
    fi
    echo "$(($(< "$limit") >> 20)) MiB," \
        "root $(awk '$2 == "/" { print substr($4, 1, 2) }' "/proc/$pid/mounts")," \
        "user $(awk '/^Uid/ { print $2 }' "/proc/$pid/status")," \
        "capabilities $((16#$(awk '/^CapBnd/ { print $2 }' "/proc/$pid/status")))"
}

clean_up() {
    podman pod rm --all --force --time 0 > /dev/null
    podman rm --all --force --time 0 > /dev/null
    podman network prune --force > /dev/null
}

need podman runc curl
((EUID == 0)) || fail "this test needs root"
mkdir -p "$store" "$run"
# An earlier run may have been killed.
clean_up
trap clean_up EXIT
