- id: ripplenote-message
  name: Suggest a commit message
  description: Offers a message for what is staged. Never blocks a commit or replaces a typed message.
  entry: ripplenote hook run
  language: python
  stages: [prepare-commit-msg]
  always_run: true
  minimum_pre_commit_version: "3.2.0"
