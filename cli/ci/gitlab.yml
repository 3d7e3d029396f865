# A job extends .flamewright, and sets FLAMEWRIGHT_REPOSITORY and FLAMEWRIGHT_RECORD. See docs/ci.md.
.flamewright:
  variables:
    FLAMEWRIGHT_REF: main
    FLAMEWRIGHT_HOME: $CI_PROJECT_DIR/.flamewright/program
    FLAMEWRIGHT_HISTORY: $CI_PROJECT_DIR/.flamewright/history
    FLAMEWRIGHT_HISTORY_POLICY: pull
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      variables:
        FLAMEWRIGHT_KEEP: "true"
        FLAMEWRIGHT_HISTORY_POLICY: pull-push
  cache:
    - key: flamewright-$CI_JOB_NAME_SLUG
      paths: [.flamewright/program]
      when: always
    - key: flamewright-history-$CI_JOB_NAME_SLUG
      paths: [.flamewright/history]
      when: always
      policy: $FLAMEWRIGHT_HISTORY_POLICY
      unprotect: true # so that merge requests can read it
  script:
    - |
      source=$(mktemp -d)
      git clone --quiet --depth 1 --branch "$FLAMEWRIGHT_REF" -- "$FLAMEWRIGHT_REPOSITORY" "$source"
    - |
      "$source/cli/ci/flamewright-ci" install
      "$source/cli/ci/flamewright-ci" run
  artifacts:
    when: always
    expose_as: Profile
    paths:
      - profile-report/
    reports:
      junit: profile-report/junit.xml
