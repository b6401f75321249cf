# Needs the secret HF_TOKEN, with write access, and the variable HF_NAMESPACE.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

concurrency: release

jobs:
  check:
    uses: ./.github/workflows/ci.yml

  release:
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 300
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: make install
      - name: Build the datasets at full size
        run: |
          for set in sp1 captions programs; do
            .venv/bin/geotrace build "$set" -o "runs/sets/$set" --workers "$(nproc)"
          done
      - name: Push to the Hugging Face Hub
        run: .venv/bin/geotrace release --namespace "$HF_NAMESPACE" --datasets runs/sets
        env:
          HF_NAMESPACE: ${{ vars.HF_NAMESPACE }}
          HF_TOKEN: ${{ secrets.HF_TOKEN }}
