name: CI

on:
  push:
    branches: [main]
  pull_request:
  # To publish the page, set the repository's Pages source to "GitHub Actions" and run this workflow by hand.
  workflow_dispatch:
    inputs:
      publish:
        description: Publish the page if the tests pass
        type: boolean
        default: true

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          # The package test clones this checkout.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: .ci/run
      - if: inputs.publish
        run: npm run build:site
      - if: inputs.publish
        uses: actions/upload-pages-artifact@v3
        with:
          path: dist

  publish:
    if: inputs.publish
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
