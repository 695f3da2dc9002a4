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
      __USES__
        with:
          openai-api-key: ${{ secrets.OPENAI_API_KEY }}
