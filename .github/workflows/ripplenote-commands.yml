# Answers `/ripplenote help` and the other commands, for people with write permission.
name: Ripplenote commands
# The trigger is safe here: nothing of the pull request is checked out or run, the comment reaches
# no shell, and Ripplenote asks GitHub for the commenter's permission before it acts.
on: # zizmor: ignore[dangerous-triggers]
  issue_comment:
    types: [created]
permissions: {}
jobs:
  command: # In no concurrency group, where a later comment would replace a waiting command.
    if: >-
      github.event.issue.pull_request
      && github.event.comment.user.type != 'Bot'
      && contains(github.event.comment.body, '/ripplenote')
    runs-on: ubuntu-latest
    timeout-minutes: 15
    # `/ripplenote merge`, which the config must allow, also needs `contents: write`.
    permissions: { contents: read, issues: read, pull-requests: write }
    steps:
      # The action comes from the default branch, so a change to it never runs with the token.
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.repository.default_branch }}
          persist-credentials: false
      - uses: ./ # zizmor: ignore[self-repository] See above.
        with:
          openai-api-key: ${{ secrets.OPENAI_API_KEY }}
