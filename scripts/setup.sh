#!/usr/bin/env bash
# Installs the packages that building Shoal needs, with CMake or with pip. The other scripts source it for its functions.

build_packages=(g++ cmake ninja-build pkg-config libboost-dev libcli11-dev libfmt-dev libgif-dev libjs-vega
    libxxhash-dev libyaml-cpp-dev nlohmann-json3-dev ocl-icd-opencl-dev opencl-clhpp-headers)
python_packages=(python3-dev python3-venv)
test_packages=(catch2 libglm-dev oclgrind pocl-opencl-icd python3)
# Without these the tests of the pages are skipped. Ubuntu has Chromium only as a snap, so ./test does not ask for them.
browser_packages=(chromium chromium-driver python3-pil python3-selenium)

# On a system without dpkg: a command, or a header, that shows that a package's equivalent is there.
declare -A sign_of=([g++]=c++ [cmake]=cmake [ninja-build]=ninja [pkg-config]=pkg-config [python3]=python3
    [libcli11-dev]=CLI/CLI.hpp
    [libfmt-dev]=fmt/format.h [libxxhash-dev]=xxhash.h [libyaml-cpp-dev]=yaml-cpp/yaml.h
    [nlohmann-json3-dev]=nlohmann/json.hpp [ocl-icd-opencl-dev]=CL/cl.h [opencl-clhpp-headers]=CL/opencl.hpp
    [libboost-dev]=boost/version.hpp [libgif-dev]=gif_lib.h
    [catch2]="catch2/catch.hpp catch2/catch_all.hpp" [libglm-dev]=glm/glm.hpp)

is_present() {
    if command -v dpkg-query >/dev/null &&
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]; then
        return 0
    fi
    local sign
    for sign in ${sign_of[$1]:-}; do
        if [[ $sign == *.h* ]]; then
            ! command -v apt-get >/dev/null && c++ -std=c++20 -E -x c++ - <<<"#include <$sign>" &>/dev/null && return 0
        else
            command -v "$sign" >/dev/null && return 0
        fi
    done
    # Without apt-get there is no telling of a package that has no sign; all such are optional.
    [[ -z ${sign_of[$1]:-} ]] && ! command -v apt-get >/dev/null
}

install_missing() {
    local missing=() package
    for package in "$@"; do is_present "$package" || missing+=("$package"); done
    ((${#missing[@]} > 0)) || return 0
    if ! command -v apt-get >/dev/null; then
        echo "Please install your system's equivalents of these Debian packages: ${missing[*]}" >&2
        return 1
    fi
    echo "Installing: ${missing[*]}" >&2
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    if ! { "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null; }; then
        echo "That failed. As root, run: apt-get install ${missing[*]}" >&2
        return 1
    fi
}

# build FOLDER TARGETS [CMAKE OPTION]...; $SHOAL_CMAKE_OPTIONS adds more.
build() {
    local folder=$1 targets more
    read -ra targets <<<"$2"
    shift 2
    read -ra more <<<"${SHOAL_CMAKE_OPTIONS:-}"
    [[ -f $folder/CMakeCache.txt ]] || more+=(-G Ninja)
    cmake -S . -B "$folder" --log-level=WARNING "$@" "${more[@]}" >/dev/null
    cmake --build "$folder" --target "${targets[@]}" --parallel "$(nproc)" >&2
}

# Makes build/venv, with the tools that build, test and check the Python package.
make_venv() {
    install_missing "${python_packages[@]}"
    cmp -s scripts/requirements.txt build/venv/requirements.txt && return
    python3 -m venv build/venv
    build/venv/bin/pip install --quiet --disable-pip-version-check --no-compile -r scripts/requirements.txt
    cp scripts/requirements.txt build/venv
}

if [[ ${BASH_SOURCE[0]} == "$0" ]]; then install_missing "${build_packages[@]}" "${python_packages[@]}"; fi
