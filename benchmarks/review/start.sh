#!/bin/sh
# Reviews each subject in a repository of its own. The arguments go to `assay review`: sh start.sh --model host
set -eu
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)

enter() {
    echo "== $1"
    git init -q "$work/$1"
    cd "$work/$1"
}

# A FAIL exits with 1, and is what three of the subjects should get.
for name in wallet-transfers photo-storage export-expiry; do
    enter "$name"
    cp "$here/$name.md" .
    assay review "$name.md" "$@" || [ $? -eq 1 ]
done

enter change
cp "$here/change/before/invoices.py" .
git add .
git -c user.name=benchmark -c user.email=benchmark@example.invalid commit -qm "List and show invoices"
cp "$here/change/after/invoices.py" .
assay review --diff HEAD "$@" || [ $? -eq 1 ]
