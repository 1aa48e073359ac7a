# shellcheck shell=sh disable=SC2034
# The packages of Debian 12 and 13, for the scripts that source this file. Of a|b, either will do.

build_packages="build-essential ccache cmake gcc-riscv64-unknown-elf libasmjit-dev
    libboost-json1.81-dev|libboost-json-dev libcli11-dev libdw-dev libelf-dev libfdt-dev libfmt-dev
    libgmock-dev libgmp-dev libgtest-dev libntl-dev librapidcheck-dev libssl-dev
    libsystemc-dev libtomlplusplus-dev ninja-build picolibc-riscv64-unknown-elf pkg-config
    verilator zlib1g-dev"
test_packages="chromium clang-16|clang-19 device-tree-compiler file gdb-multiarch iproute2 iverilog lcov
    opensta python3 qemu-system-misc slurm-client slurmctld slurmd time valgrind"
# Debian 12 alone has this clang, and another would format and warn differently.
lint_packages="clang-format-16 clang-tidy-16 git python3-venv shellcheck"

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    else
        sudo "$@"
    fi
}

# Installs those of the packages in $1 that are missing.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian. Going on, in the hope that you have the likes of: $1" >&2
        return
    fi
    missing=
    for choices in $1; do
        echo "$choices" | tr '|' ' ' | xargs dpkg-query --status 2>/dev/null |
            grep -q '^Status: .* ok installed' || missing="${missing:+$missing, }$choices"
    done
    if [ -z "$missing" ]; then
        return
    fi
    echo "Installing: $missing"
    if [ "$(id -u)" -ne 0 ] && ! command -v sudo >/dev/null; then
        echo "That needs root, and there is no sudo. As root, run: apt-get satisfy '$missing'" >&2
        exit 1
    fi
    as_root apt-get -qq update || echo "Some package lists are out of date. Trying anyway." >&2
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o Acquire::Retries=3 \
        -o DPkg::Lock::Timeout=300 satisfy --no-install-recommends "$missing" >/dev/null
}
