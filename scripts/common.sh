# What scripts/demo and scripts/test share: the system's packages, and the build in build/.
# shellcheck shell=bash

if [[ -n ${NULLNET_NETWORKS:-} ]]; then NULLNET_NETWORKS=$(realpath -e "$NULLNET_NETWORKS"); fi
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
JOBS=${JOBS:-$(nproc)}

# Installs those of the named Debian or Ubuntu packages that are missing.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing is installed. There, this step would need: $*"
    return
  fi
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing with ${as_root[*]/%/ }apt-get: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}"
}

# One architecture builds several times faster than all: the first card's, if nvcc supports it.
gpu_architecture() {
  local found
  found=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null | head -n 1) || true
  found=${found/./}
  if [[ $found =~ ^[0-9]+$ ]] && ((found >= 70)) &&
    PATH=$PATH:/usr/local/cuda/bin "${CUDACXX:-nvcc}" --list-gpu-code 2>/dev/null | grep -qx "sm_$found"; then
    echo "$found"
  else
    echo 90
  fi
}

# Configures build/ with the given CMake options and then $CMAKE_ARGS, and builds the target $1.
build() {
  local target=$1 more
  shift
  install_packages g++ cmake ninja-build libcxxopts-dev libfmt-dev libmatio-dev libpugixml-dev \
    librandom123-dev nlohmann-json3-dev zlib1g-dev
  read -ra more <<<"${CMAKE_ARGS:-}"
  # Unlike -G, the variable leaves alone a folder that was configured for another generator.
  CMAKE_GENERATOR=Ninja cmake -B build -DCMAKE_CUDA_ARCHITECTURES="$(gpu_architecture)" \
    "$@" "${more[@]}"
  cmake --build build --parallel "$JOBS" --target "$target"
}
