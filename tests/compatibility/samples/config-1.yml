# Every key of format 1, each away from its default where it can be.
version: 1
language: French
include: [src/]
exclude: [src/vendor/]
analysis:
  pycg: false
  public_api: true
  internal: [src/_tools/]
  max_files: 500
  max_file_bytes: 100000
  max_callers: 50
index:
  mode: short
  strip_comments: true
  max_file_tokens: 1000
models:
  default: small
  descriptions: describer
  writing: writer
  chat: talker
  judge: scorer
  embeddings: embedder
  max_tokens: 50000
  max_cost: 0.25
  context_tokens: 8192
  timeout: 30
  retries: 1
  concurrency: 2
  temperature: 0.2
  reasoning_effort: low
  prices:
    - {model: small, input: 0.1, output: 0.4}
summary:
  diagram: false
  max_diff_tokens: 20000
message:
  style: gitmoji
  max_title_length: 60
  tracker_projects: [SHOP]
release:
  publish: true
  rolling_draft: true
  compare_api: false
  exclude_labels: [internal]
  exclude_authors: [renovate]
  mention_contributors: true
  packages:
    - {tag_prefix: api-, paths: [api/]}
pull_requests:
  comment: findings
  description: when_empty
  fail_on: [stale_calls, undeclared_break]
  model_for_strangers: true
  merge_command: true
  improve_command: true
  skip:
    drafts: false
    bots: false
    labels: [quiet]
    authors: [alice]
    paths: [docs/]
  labels:
    apply: [type, size, breaking]
    types:
      feat: feature
      fix: defect
      docs: manual
      perf: speed
      refactor: rework
      test: tests
      build: packaging
      ci: pipeline
      chore: upkeep
      style: formatting
      revert: undo
    size_prefix: "size: "
    breaking: incompatible
assistant:
  max_steps: 6
  cors_origins: ["https://editor.example"]
  commands:
    - name: tests
      command: pytest
      description: Runs the tests.
      timeout: 60
      args:
        - name: paths
          description: The tests to run.
          type: path
          is_directory_or_file: true
          optional: true
          many: true
      flags:
        - name: k
          description: Only the tests that match.
          type: str
          is_short: true
          optional: false
  improve:
    test_command: pytest {tests}
    test_timeout: 120
    repair_rounds: 1
    edit_attempts: 2
    max_questions: 1
