#!/usr/bin/env bash
# Makes a release's archives, checksums and krew manifest. Run it from the top of the checkout.
# BINARIES has a folder for each platform, such as linux-amd64, that holds the binary.
set -euo pipefail

if [[ $# != 4 ]]; then
    echo "usage: $0 TAG REPOSITORY_URL BINARIES OUT" >&2
    exit 2
fi
tag=$1 repository_url=$2 binaries=$3
mkdir "$4"
out=$(cd "$4" && pwd)
stages=$(mktemp -d)
trap 'rm -rf "$stages"' EXIT

manifest=$(grep -v '^#' .krew.yaml)
manifest=${manifest//@TAG@/"$tag"}
manifest=${manifest//@REPOSITORY_URL@/"$repository_url"}

for folder in "$binaries"/*/; do
    platform=$(basename "$folder")
    stage=$stages/$platform
    mkdir "$stage"
    cp -R LICENSE completions man "$stage"
    # An artifact loses its mode on the way between jobs.
    install -m 755 "$folder"/kubectl-schedsim* "$stage"
    archive=$out/kubectl-schedsim-$tag-$platform
    if [[ $platform == windows-* ]]; then
        archive+=.zip
        (cd "$stage" && zip -qr "$archive" -- *)
    else
        archive+=.tar.gz
        (cd "$stage" && tar --owner=0 --group=0 -czf "$archive" -- *)
    fi
    checksum=$(sha256sum < "$archive")
    manifest=${manifest//"@SHA256:$platform@"/"${checksum%% *}"}
done

if grep '@SHA256:' <<< "$manifest" >&2; then
    echo "error: $binaries has no binary for these platforms of .krew.yaml" >&2
    exit 1
fi
(cd "$out" && sha256sum kubectl-schedsim-* > SHA256SUMS)
echo "$manifest" > "$out/schedsim.yaml"
